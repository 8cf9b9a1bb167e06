"""Merging somebody who is twice in a round robin: X is the duplicate of A."""

import random
from collections import Counter
from itertools import combinations

import pytest
from django.test import Client

from games.queries.audit import differences
from tests.support.forms import Page, league_page
from tests.support.stored import stored


def drawn(club, names="AXBC", **settings):
    league = club.league("round_robin", names, **settings)
    league.pair(1)
    return league


def fixtures(league, names=""):
    return [f for round in league.rounds() for f in round if set(names) <= set(f["names"])]


def win(league, winner, loser):
    fixture = fixtures(league, winner + loser)[0]
    return league.report(fixture, totals=[101 * (name == winner) for name in fixture["names"]])


def player(league, name):
    entries = league.organiser.all(f"{league.path}entries/")
    return next(entry["players"][0] for entry in entries if entry["name"] == name)


def merge(league):
    path = f"{league.club.members}{player(league, 'X')}/merge/"
    return league.organiser.send("POST", path, {"into": player(league, "A")})


def test_what_was_played_stands_and_the_feed_follows(club, anna):
    league = drawn(club, ["A", "X", "B", anna])
    league.do("PUT", "calendar/", {"first": "2126-01-05", "time": "19:30"})
    played = win(league, "X", "B")
    feeds = [f"/leagues/{league.id}/calendar.ics?entry={league.entries[name]}" for name in "XA"]
    assert "X" in Client().get(feeds[0]).text
    assert merge(league).status_code == 200
    assert sorted(sorted(f["names"]) for f in fixtures(league)) == [
        ["A", "Anna"],
        ["A", "B"],
        ["Anna", "B"],
    ]
    assert fixtures(league, "AB")[0]["id"] == played["id"]
    assert league.table("name", "played")[0] == ("A", 1)
    old, kept = (Client().get(feed) for feed in feeds)
    assert (old.status_code, old.text.count("BEGIN:VEVENT"), old.text) == (200, 2, kept.text)
    assert any("were the same player" in text for text in anna.notices("text"))
    assert league.withdraw("X")["id"] == league.entries["A"]


@pytest.mark.parametrize("results", [["AB", "BX"], ["AX"]])
def test_results_that_cannot_stand_are_named(club, results):
    league = drawn(club)
    played = [win(league, *names) for names in results]
    before, refused = stored(), merge(league)
    assert (refused.status_code, stored()) == (409, before)
    for fixture in played:
        assert f"round {fixture['round']}, {fixture['names'][0]} (#" in refused.text
    league.report(played[0], "void", reason="One person")
    assert merge(league).status_code == 200
    assert (league.table("played")[0], list(differences())) == ((len(results) - 1,), [])


@pytest.mark.parametrize("withdrawn", "AX")
def test_a_withdrawn_duplicate_gives_nobody_a_walkover(club, withdrawn):
    league = drawn(club)
    league.withdraw(withdrawn)
    assert merge(league).status_code == 200
    assert [fixture["outcome"] for fixture in fixtures(league)] == ["pending"] * 3


def test_nobody_is_merged_into_two_divisions(club, olga):
    first, second = club.competition({"kind": "divisions", "count": 2, "move": 1}, "ABXC").leagues
    path, body = f"{club.members}{player(second, 'X')}/merge/", {"into": player(first, "A")}
    assert olga.refused("POST", path, body) == "409 cannot_merge"
    second.withdraw("X")
    olga.expect(200, "POST", path, body)


def test_what_was_sent_for_a_dropped_fixture_can_still_be_read(club, olga):
    league = drawn(club)
    dropped = league.report(fixtures(league, "XB")[0], "forfeit", absent=[league.entries["X"]])
    assert merge(league).status_code == 200
    assert [fixture["outcome"] for fixture in fixtures(league, "AB")] == ["pending"]
    assert len(olga.all(f"/fixtures/{dropped['id']}/submissions/")) == 1


@pytest.mark.parametrize("settings", [{}, {"best_of": 3}])
def test_a_match_that_waits_for_the_dropped_fixture_is_cancelled(club, olga, anna, boris, settings):
    league = drawn(club, [anna, "X", boris], **settings)
    meeting = fixtures(league, ["Anna", "X"])[0]
    sheet = anna.expect(201, "POST", f"/fixtures/{meeting['id']}/match/", {"kind": "sheet"})
    olga.expect(200, "POST", f"{club.members}{player(league, 'X')}/merge/", {"into": anna.id})
    assert anna.see(sheet)["status"] == "cancelled"
    assert Client().get(f"/matches/{sheet['id']}/").status_code == 200
    assert [sorted(f["names"]) for f in fixtures(league) if f["table"]] == [["Anna", "Boris"]]


def test_the_desk_says_what_will_stand(club, desk):
    league = drawn(club)
    win(league, "X", "B")
    query = f"player={player(league, 'X')}&into={player(league, 'A')}"
    page = Page(desk, f"/admin/players/club/riverside/merge/?{query}")
    assert (page.text.count("Stands"), page.text.count("Void, and taken off")) == (1, 3)
    page.save()
    assert "Fixtures dropped: 3" in league_page(desk, league, "history").text


@pytest.mark.parametrize(("size", "legs"), [(2, 1), (3, 2), (4, 2), (5, 1), (6, 1)])
def test_the_rest_of_the_season_is_a_whole_round_robin(club, size, legs):
    dice = random.Random(size)
    names = dice.sample("AXBCDE"[:size], size)
    league, others = drawn(club, names, legs=legs), sorted(set(names) - {"A", "X"})
    played = {win(league, dice.choice("AX"), other)["id"] for other in others[:3]}
    assert merge(league).status_code == 200
    left = fixtures(league)
    assert Counter(tuple(sorted(f["names"])) for f in left if f["names"][1:]) == dict.fromkeys(
        combinations(["A", *others], 2), legs
    )
    assert {f["id"] for f in left if f["outcome"] == "played"} == played
    assert len({(f["round"], f["table"]) for f in left if f["table"]}) == sum(
        bool(f["table"]) for f in left
    )
    league.first_name_wins()
    assert set(league.table("played")) == {(len(others) * legs,)}
    assert Client().get(f"/leagues/{league.id}/").status_code == 200
    league.do("POST", "close/")
