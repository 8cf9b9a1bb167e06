import pytest

from tests.support.people import PASSWORD, at
from tests.support.play import EXAMPLE, WALL, beat, play_steps, start
from tests.support.sheets import add_deals, column, new_sheet, record
from tests.support.worker import wait

INSULT = {"name": "Di cheats"}


def test_partners_choose_their_seats_and_a_joiner_frees_only_their_own(anna, boris, clara):
    match = anna.create(anna, {}, {}, {}, rules={"teams": True})
    assert boris.do(match, "join", {"seat": 2})["my_seat"] == 2
    assert clara.refused("POST", at(match, "join"), {"seat": 2}) == "409 match_full"
    assert (
        clara.refused("POST", at(anna.create(anna, {}), "join"), {"seat": 2}) == "400 invalid seat"
    )
    assert clara.refused("POST", at(match, "leave")) == "403 not_seated"
    assert boris.do(match, "leave") == boris.do(match, "leave")
    assert [(e["type"], e["seat"]) for e in anna.events(match)[1:]] == [("joined", 2), ("left", 2)]
    assert column(clara.do(match, "join", {"seat": 2}), "player") == [anna.id, None, clara.id, None]
    assert anna.do(match, "leave")["status"] == "waiting"
    assert clara.do(match, "leave")["cancel_reason"] == "left"


def test_before_my_first_move_leaving_costs_nothing(anna, boris):
    people = [anna, boris]
    match = play_steps(start(*people, walls=[WALL]), people, EXAMPLE["steps"][:1])
    moved = EXAMPLE["steps"][0]["seat"]
    assert people[moved].refused("POST", at(match, "leave")) == "409 cannot_leave"
    for _ in range(2):
        assert people[1 - moved].do(match, "leave")["cancel_reason"] == "left"
    rated = start(anna, boris)
    assert (anna.do(rated, "leave")["status"], anna.get("/me/")["matches"]) == ("cancelled", 0)


def test_five_times_a_day(anna, boris, rate_limits):
    answers = [anna.send("POST", at(start(anna, boris), "leave")).status_code for _ in range(6)]
    assert answers == [200] * 5 + [429]


def test_a_cancelled_match_says_why(anna, boris, clara, root, time_machine):
    accepted = anna.create(anna, boris, {})
    boris.do(accepted, "join")
    ended = [
        ("cancelled", anna.do(anna.create(anna, boris), "cancel")),
        ("declined", boris.do(anna.create(anna, boris), "cancel")),
        ("declined", boris.do(anna.create(anna, boris), "leave")),
        ("left", boris.do(accepted, "leave")),
        ("voided", root.do(beat(anna, boris), "void", {"reason": "A slip"})),
        ("account_deleted", anna.create(anna, clara)),
        ("expired", anna.create(anna, {})),
        ("no_show", start(anna, boris, turn_seconds=5, on_timeout="autoplay")),
        (None, beat(anna, boris)),
    ]
    clara.expect(204, "POST", "/me/delete/", {"password": PASSWORD})
    wait(time_machine, 8 * 24 * 3600)
    assert [anna.see(match)["cancel_reason"] for _, match in ended] == [why for why, _ in ended]


@pytest.fixture
def fake(anna, boris):
    return record(anna, [anna, boris, INSULT], [101, 0, 50])


def under(player, viewer):
    return [match["id"] for match in viewer.all("/matches/", player=player.id)]


def test_a_stranger_s_sheet_is_not_on_my_page_and_i_can_leave_it(
    fake, anna, boris, visitor, client
):
    assert (under(boris, visitor), under(boris, anna), under(boris, boris)) == (
        [],
        [],
        [fake["id"]],
    )
    assert visitor.all("/matches/", player=anna.id, opponent=boris.id) == []
    assert "Di cheats" not in client.get(f"/players/{boris.id}/").text
    assert "cheats" not in str(boris.notices())
    assert anna.refused("POST", at(fake, "leave")) == "409 cannot_leave"
    left = boris.do(fake, "leave")
    assert (column(left, "name"), column(left, "place")) == (["Anna", None, "Di cheats"], [1, 3, 2])
    assert under(boris, boris) == []
    page = client.get(f"/matches/{fake['id']}/").text
    assert ("Boris" in page, "a guest" in page) == (False, True)
    assert anna.refused("POST", at(fake, "rematch")) == "409 cannot_rematch"


def test_confirming_or_writing_makes_it_mine(fake, anna, boris, visitor):
    for _ in range(2):
        confirmed = boris.do(fake, "confirm", {"version": fake["version"]})
    assert (confirmed["version"], column(confirmed, "confirmed")[1]) == (fake["version"] + 1, True)
    written = add_deals(boris, new_sheet(anna, anna, boris, rated=False), [1, 2])
    assert under(boris, visitor) == [written["id"], fake["id"]]
    for sheet in (fake, written, new_sheet(anna, anna, boris)):
        assert boris.refused("POST", at(sheet, "leave")) == "409 cannot_leave"


def test_what_i_refused_is_not_on_my_page(anna, boris, visitor):
    refused = [record(anna, [anna, boris], [101, 0]), anna.create(anna, boris)]
    own = add_deals(boris, new_sheet(anna, anna, boris, rated=False), [1, 2])
    for match in (*refused, own):
        boris.do(match, "cancel")
    assert (under(boris, visitor), len(under(boris, boris)), len(under(anna, visitor))) == (
        [own["id"]],
        3,
        1,
    )


def test_a_table_that_i_left_no_longer_counts_against_me(anna, boris, monkeypatch):
    monkeypatch.setattr("games.services.creating.MAX_WAITING", 1)
    anna.do(boris.do(anna.create(anna, {}, {}), "join"), "leave")
    assert anna.create(anna, {})["status"] == "waiting"
