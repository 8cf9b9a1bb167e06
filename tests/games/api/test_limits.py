from tests.support.people import at
from tests.support.sheets import add_deals, new_sheet


def test_one_account_s_live_matches_with_bots(anna, boris, monkeypatch):
    monkeypatch.setattr("games.services.creating.MAX_WITH_BOTS", 2)
    bot = {"bot": "easy"}
    first, _ = anna.create(anna, bot, bot), anna.create(anna, bot)
    body = {"seats": [{"player": anna.id}, bot]}
    assert anna.refused("POST", "/matches/", body) == "409 limit_reached"
    anna.create(anna, boris)
    boris.create(boris, bot)
    anna.do(first, "resign")
    anna.expect(201, "POST", "/matches/", body)


def test_the_deals_of_a_sheet(anna, boris, monkeypatch):
    monkeypatch.setattr("games.services.sheets.MAX_DEALS", 2)
    sheet = add_deals(anna, new_sheet(anna, anna, boris), [0, 5], [0, 6])
    body = {"number": 3, "pips": [0, 7]}
    assert anna.refused("POST", at(sheet, "deals"), body) == "409 limit_reached"
