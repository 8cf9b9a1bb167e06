"""A block holds at tables that are waiting for players."""

import pytest

from tests.support.people import at
from tests.support.play import beat
from tests.support.sheets import column


@pytest.fixture(params=["first blocks", "second blocks"])
def block(request):
    def between(*two):
        one, other = two if request.param == "first blocks" else two[::-1]
        one.expect(204, "PUT", f"/me/blocks/{other.id}/")

    return between


def test_their_table_is_not_in_my_lists_and_not_mine_to_join(anna, boris, clara, dmitri, block):
    own, joined = boris.create(boris, {}), clara.create(clara, {}, {})
    boris.do(joined, "join")
    free = dmitri.create(dmitri, {})
    block(anna, boris)
    for query in ({"open": "true"}, {"status": "waiting"}, {}):
        assert [match["id"] for match in anna.all("/matches/", **query)] == [free["id"]]
    assert len(dmitri.all("/matches/", open="true")) == 3
    assert {anna.refused("POST", at(match, "join")) for match in (own, joined)} == {"403 blocked"}


def test_the_later_of_two_who_wait_loses_the_seat(anna, boris, clara, dmitri, block):
    match = anna.create(anna, {}, {})
    boris.do(match, "join")
    block(anna, boris)
    waiting = clara.do(match, "join")
    assert (waiting["status"], column(waiting, "player")) == ("waiting", [anna.id, None, clara.id])
    (notice,) = boris.notices("text")
    assert "no longer have a seat" in notice
    assert dmitri.do(match, "join")["status"] == "playing"


def test_a_table_that_names_both_never_starts(anna, boris, clara, block):
    match = anna.create(anna, boris, {})
    boris.do(match, "join")
    block(anna, boris)
    assert clara.do(match, "join")["status"] == "cancelled"


def test_nor_does_a_rematch(anna, boris, block):
    match = beat(anna, boris)
    anna.expect(201, "POST", at(match, "rematch"))
    block(anna, boris)
    assert boris.refused("POST", at(match, "rematch")) == "403 blocked"


def test_a_slow_seeker_is_told_of_the_lost_seat(anna, boris, clara, block):
    terms = {"seats": 3, "turn_seconds": 86400}
    anna.seek(**terms), boris.seek(**terms)
    block(anna, boris)
    table = clara.seek(**terms)
    assert (table["status"], boris.id in column(table, "player")) == ("waiting", False)
    assert boris.notices("type") == ["match_cancelled"]
