import hashlib

import pytest

from tests.support.people import at
from tests.support.play import EXAMPLE, WALL, as_body, beat, play_steps, start


def ids(rows):
    return [row["id"] for row in rows]


def test_the_etag_is_of_my_own_view(anna, boris):
    match = start(anna, boris, walls=[WALL])
    known = {"If-None-Match": anna.send("GET", at(match)).headers["ETag"]}
    anna.expect(304, "GET", at(match), headers=known)
    boris.expect(200, "GET", at(match), headers=known)
    anna.move(match, as_body("6-6 right 6"))
    anna.expect(200, "GET", at(match), headers=known)


def test_events_keep_their_private_parts_for_their_owners(anna, boris, visitor):
    match = play_steps(start(anna, boris, walls=[WALL]), [anna, boris], EXAMPLE["steps"][:7])
    hands = [person.events(match)[2]["hand"] for person in (anna, boris, visitor)]
    assert hands == [["0-4", "4-5", "6-6"], ["1-2", "1-3", "2-3"], None]
    draws = [person.events(match, after=9) for person in (anna, boris, visitor)]
    assert [(drew["count"], drew["tiles"]) for (drew,) in draws] == [
        (3, ["0-3", "2-4", "3-5"]),
        (3, None),
        (3, None),
    ]
    assert anna.events(match, after=10**30) == []


def test_a_finished_deal_proves_its_commitment(anna, boris, visitor):
    match = start(anna, boris, walls=[WALL, WALL])
    promised = match["table"]["commitment"]
    assert anna.refused("GET", at(match, "deals", 1)) == "404 not_found"
    match = play_steps(match, [anna, boris], EXAMPLE["steps"])
    deal = visitor.get(at(match, "deals", 1))
    assert (deal["wall"], deal["commitment"]) == (WALL, promised)
    assert hashlib.sha256(f"{deal['salt']}:{' '.join(WALL)}".encode()).hexdigest() == promised
    assert len(deal["salt"]) >= 32
    assert match["table"]["commitment"] != promised
    assert anna.refused("GET", at(match, "deals", 2)) == "404 not_found"


def test_a_deal_cut_short_is_shown_without_an_ending(anna, boris):
    match = beat(anna, boris, walls=[WALL, WALL])
    deal = anna.get(at(match, "deals", 1))
    assert (deal["ending"], deal["pips"], deal["winners"], match["deals"]) == (
        None,
        [25, 12],
        [],
        [],
    )
    assert anna.refused("GET", at(match, "deals", 2)) == "404 not_found"


def test_the_filters_of_the_list(anna, boris, clara, visitor):
    finished, invited, free = beat(anna, boris), anna.create(anna, clara), boris.create(boris, {})
    cancelled = boris.do(boris.create(boris, {}), "cancel")
    assert ids(clara.all("/matches/")) == ids([cancelled, free, invited, finished])
    assert ids(visitor.all("/matches/", open="true")) == ids([free])
    assert ids(clara.all("/matches/", player=anna.id)) == ids([invited, finished])
    assert ids(visitor.all("/matches/", player=anna.id, status="finished")) == ids([finished])
    assert visitor.all("/matches/", kind="sheet") == visitor.all("/matches/", player="nobody") == []
    assert visitor.refused("GET", "/matches/?status=over") == "400 invalid_choice status"


def test_an_opponent_is_never_ignored(anna, boris, clara, visitor):
    ours, _theirs = beat(anna, boris), beat(clara, boris)
    assert ids(anna.all("/matches/", opponent=boris.id)) == ids([ours])
    assert ids(anna.all("/matches/", player=boris.id, opponent="me")) == ids([ours])
    assert ids(visitor.all("/matches/", player=boris.id, opponent=anna.id)) == ids([ours])
    assert anna.all("/matches/", opponent="nobody") == anna.all("/matches/", opponent="me") == []
    assert visitor.send("GET", f"/matches/?opponent={boris.id}").status_code == 401


def test_an_unlisted_match_is_listed_only_for_its_players(anna, boris, clara, root, visitor):
    match = anna.create(anna, boris, {}, unlisted=True)
    for stranger in (clara, root, visitor):
        assert stranger.all("/matches/") == stranger.all("/matches/", player=anna.id) == []
    assert ids(boris.all("/matches/")) == ids([match])
    assert clara.do(match, "join")["status"] == "waiting"


def test_paging_both_ways_through_matches_made_in_one_instant(anna, time_machine):
    time_machine.move_to("2027-01-05 18:00Z", tick=False)
    made = [anna.create(anna, {}) for _ in range(5)]
    assert sorted(ids(anna.all("/matches/", limit=2))) == sorted(ids(made))
    first = anna.get("/matches/", limit=2)
    assert first["previous"] is None
    assert anna.get(anna.get(first["next"])["previous"]) == first


@pytest.mark.parametrize(
    ("query", "expected"),
    [("limit=0", "min_value limit"), ("limit=x", "invalid limit"), ("cursor=x", "invalid cursor")],
)
def test_bad_paging(visitor, query, expected):
    assert visitor.refused("GET", f"/matches/?{query}") == f"400 {expected}"
