import pytest

from tests.support.people import at
from tests.support.play import play_on
from tests.support.sheets import column
from tests.support.worker import wait

pytestmark = pytest.mark.both_databases


def test_the_same_terms_meet_however_they_are_spelt(anna, boris, clara):
    first = anna.seek()
    assert (first["status"], first["rated"], first["on_timeout"]) == ("waiting", True, "autoplay")
    assert (anna.seek(), anna.all("/matches/", open="true")) == (first, [])
    for other in ({"turn_seconds": 61}, {"rated": False}, {"seats": 3}, {"on_timeout": "lose"}):
        assert clara.seek(**other)["id"] != first["id"]
    spelt = {"rules": {"preset": "standard", "target": 101}, "turn_seconds": 60, "fill_after": 9}
    match = boris.seek(seats=2, rated=True, **spelt)
    assert (match["id"], match["status"]) == (first["id"], "playing")


def test_asking_again_gives_the_same_match_until_i_have_moved(anna, boris):
    anna.seek()
    match, people = boris.seek(), [anna, boris]
    mover = people[match["table"]["turn"]]
    assert {anna.seek()["id"], boris.seek()["id"]} == {match["id"]}
    mover.move(match, mover.see(match)["table"]["legal_moves"][0])
    assert mover.seek()["status"] == "waiting"
    assert mover.refused("POST", at(match, "cancel")) == "409 cannot_leave"
    assert play_on(anna.see(match), people)["finish_reason"] == "target"


def test_whoever_stops_asking_is_unseated(anna, boris, clara, time_machine):
    match = anna.seek(seats=3)
    wait(time_machine, 30)
    boris.seek(seats=3)
    wait(time_machine, 16)
    assert (boris.events(match)[-1]["type"], boris.events(match)[-1]["seat"]) == ("left", 0)
    assert column(clara.seek(seats=3), "player") == [clara.id, boris.id, None]
    wait(time_machine, 46)
    assert (anna.see(match)["cancel_reason"], boris.notices("type")) == (
        "expired",
        ["match_cancelled"],
    )


def test_nobody_is_dealt_in_after_walking_away_even_with_no_worker(anna, boris, time_machine):
    time_machine.move_to("2027-01-05 18:00Z", tick=False)
    stale = anna.seek()
    time_machine.shift(46)
    assert boris.seek()["status"] == "waiting"
    assert anna.see(stale)["status"] == "cancelled"


def test_a_slow_seek_stands_for_a_week(anna, boris, time_machine):
    anna.seek(turn_seconds=3600)
    wait(time_machine, 6 * 24 * 3600)
    assert boris.seek(turn_seconds=3600)["status"] == "playing"


def test_bots_fill_the_table_at_the_earliest_wish(anna, boris, time_machine):
    match = anna.seek(seats=4, fill_after=40)
    boris.seek(seats=4, fill_after=20)
    wait(time_machine, 15)
    assert boris.seek(seats=4, fill_after=20)["status"] == "waiting"
    wait(time_machine, 6)
    match = anna.seek(seats=4, fill_after=40)
    assert (match["rated"], column(match, "bot")) == (False, [None, None, "steady", "steady"])
    assert anna.seek(fill_after=0)["status"] == match["status"] == "playing"


def test_cancelling_only_leaves(anna, boris, clara):
    match = anna.seek(seats=4)
    boris.seek(seats=4)
    for _ in range(2):
        left = anna.do(match, "cancel")
    assert (left["status"], left["my_seat"]) == ("waiting", None)
    assert clara.do(match, "join", {"seat": 3})["my_seat"] == 3
    assert clara.seek(seats=4)["id"] == match["id"]
    clara.do(match, "leave")
    assert boris.do(match, "leave")["cancel_reason"] == "left"


def test_blocks_keep_seekers_apart(anna, boris, clara, dmitri):
    first = anna.seek(seats=3)
    assert boris.seek(seats=3)["id"] == first["id"]
    anna.expect(204, "PUT", f"/me/blocks/{boris.id}/")
    second = boris.seek(seats=3)
    assert column(second, "player") == [boris.id, None, None]
    clara.seek(seats=3)
    assert column(dmitri.seek(seats=3), "player") == [anna.id, clara.id, dmitri.id]


def test_an_anonymous_seeker_meets_those_who_want_no_rating(anna, boris, newcomer):
    anna.seek(), boris.seek(rated=False)
    assert column(newcomer.seek(), "player") == [boris.id, newcomer.id]
