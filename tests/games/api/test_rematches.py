from tests.support.people import PASSWORD, at
from tests.support.play import beat, start
from tests.support.sheets import column, record

TERMS = ("kind", "rules", "rated", "unlisted", "turn_seconds", "on_timeout")


def test_the_first_invites_and_the_others_join(anna, boris, clara, dmitri):
    terms = {"rules": {"ends": 1}, "unlisted": True, "turn_seconds": 90, "on_timeout": "autoplay"}
    last = start(anna, boris, clara, **terms)
    assert anna.refused("POST", at(last, "rematch")) == "409 cannot_rematch"
    anna.do(last, "resign")
    assert dmitri.refused("POST", at(last, "rematch")) == "403 not_seated"
    match = boris.expect(201, "POST", at(last, "rematch"))
    assert [match[term] for term in TERMS] == [last[term] for term in TERMS]
    assert column(match, "player") == [clara.id, anna.id, boris.id]
    assert (anna.see(last)["rematch"], boris.do(last, "rematch")) == (match["id"], match)
    assert anna.notices("text", "match")[-1] == ("Boris invites you to a rematch.", match["id"])
    assert [who.do(last, "rematch")["status"] for who in (anna, clara)] == ["waiting", "playing"]


def test_one_that_was_declined_can_be_asked_for_again(anna, boris):
    last = beat(anna, boris)
    boris.do(anna.expect(201, "POST", at(last, "rematch")), "cancel")
    again = boris.expect(201, "POST", at(last, "rematch"))
    assert anna.do(last, "rematch")["id"] == again["id"]


def test_bots_and_guests_come_too_but_not_a_deleted_player(anna, boris):
    last = anna.do(anna.create(anna, {"bot": "expert"}), "resign")
    match = anna.expect(201, "POST", at(last, "rematch"))
    assert (match["status"], column(match, "bot")) == ("playing", ["expert", None])
    sheet = anna.expect(
        201, "POST", at(record(anna, [anna, {"name": "Vera"}], [101, 3]), "rematch")
    )
    assert (sheet["kind"], column(sheet, "name")) == ("sheet", ["Vera", "Anna"])
    last = beat(anna, boris)
    boris.expect(204, "POST", "/me/delete/", {"password": PASSWORD})
    assert anna.refused("POST", at(last, "rematch")) == "409 cannot_rematch"


def test_a_seat_shows_what_the_match_did_to_its_rating(anna, boris, root):
    first, second = beat(anna, boris), beat(boris, anna)
    assert column(first, "rating_before") == [1500, 1500]
    assert column(second, "rating_before") == column(first, "rating_after")[::-1]
    assert column(second, "rating_after") == [who.get("/me/")["rating"] for who in (boris, anna)]
    assert anna.all("/matches/")[0]["seats"] == second["seats"]
    voided = root.do(first, "void", {"reason": "A slip"})
    assert column(anna.see(second), "rating_before") == [1500, 1500]
    for match in (voided, start(anna, boris), beat(anna, boris, rated=False)):
        assert column(match, "rating_after") == [None, None]


def test_an_answer_s_rules_and_seats_can_be_sent_back(anna, boris):
    for last in (
        beat(anna, boris, rules={"preset": "classic"}),
        anna.create(anna, {"bot": "easy"}, {}),
        record(anna, [anna, {"name": "Vera"}], [101, 3]),
    ):
        match = anna.expect(
            201, "POST", "/matches/", {k: last[k] for k in ("kind", "rules", "seats")}
        )
        assert (match["rules"], column(match, "name")) == (last["rules"], column(last, "name"))
