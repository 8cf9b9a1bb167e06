"""Correcting a club's time zone."""

import pytest
from django.test import Client

from leagues.models import Run
from tests.support.forms import club_page, league_page

MOSCOW = {"time_zone": "Europe/Moscow"}


@pytest.fixture
def league(club, anna, time_machine):
    time_machine.move_to("2027-03-20T12:00:00Z", tick=False)
    league = club.league("round_robin", [anna, *"BCD"])
    league.pair(1)
    league.do("PUT", "calendar/", {"first": "2027-03-16", "time": "19:30"})
    return league


def starts(league):
    return [[fixture["starts_at"][5:16] for fixture in round] for round in league.rounds()]


def test_what_is_to_be_played_keeps_its_time_by_the_clock(league, olga, anna):
    first, second, _third = league.rounds()
    played_at = league.report(first[0], totals=[101, 0])["played_at"]
    olga.expect(
        200, "PATCH", f"/fixtures/{second[0]['id']}/", {"starts_at": "2027-03-25T10:00:00Z"}
    )
    feed, told = f"/leagues/{league.id}/calendar.ics", len(anna.notices())
    assert "SEQUENCE:1" not in Client().get(feed).text
    olga.expect(200, "PATCH", "/clubs/riverside/", {"time_zone": "Europe/Berlin"})
    assert starts(league) == [
        ["03-16T19:30", "03-16T18:30"],
        ["03-25T09:00", "03-23T18:30"],
        ["03-30T17:30", "03-30T17:30"],  # summer time
    ]
    assert league.rounds()[0][0]["played_at"] == played_at
    assert "SEQUENCE:1" in Client().get(feed).text
    assert len(anna.notices()) > told


def test_a_fixture_that_a_withdrawal_forfeited_comes_back_at_its_time(league, olga):
    league.withdraw("B")
    olga.expect(200, "PATCH", "/clubs/riverside/", MOSCOW)
    league.reinstate("B")
    assert {start[-5:] for round in starts(league) for start in round} == {"16:30"}


def test_a_closed_league_follows_only_when_it_is_reopened(league, olga, desk):
    for fixture in (fixture for round in league.rounds() for fixture in round):
        league.report(fixture, "void")
    league.do("POST", "close/")
    before = starts(league), Client().get(f"/leagues/{league.id}/?round=3").text
    olga.expect(200, "PATCH", "/clubs/riverside/", MOSCOW)
    assert (starts(league), Client().get(f"/leagues/{league.id}/?round=3").text) == before
    league_page(desk, league, "reopen").save(reason="A replay")
    assert starts(league)[2] == ["03-30T16:30"] * 2


def test_a_league_that_runs_itself_starts_by_the_new_clocks(club, olga, anna):
    autorun = {"starts_at": "2127-01-05T19:30:00Z", "round_seconds": 3600, "turn_seconds": 30}
    league = club.league("swiss", [anna], autorun=autorun)
    olga.expect(200, "PATCH", "/clubs/riverside/", MOSCOW)
    assert olga.get(league.path)["autorun"]["starts_at"] == "2127-01-05T16:30:00Z"
    assert Run.objects.get().due_at.hour == 16
    assert "Check when you play" in anna.notices("text")[-1]


def test_a_result_still_follows_its_round_s_date(club, olga):
    league = club.league("swiss", "AB")
    league.first_wins(league.pair(1, date="2026-11-03"))
    olga.expect(200, "PATCH", "/clubs/riverside/", MOSCOW)
    moved = league.do("PATCH", "rounds/1/", {"date": "2026-11-10"})
    assert moved["fixtures"][0]["played_at"] == "2026-11-10T09:00:00Z"


def test_the_desk_says_what_would_move(league, desk):
    page = club_page(desk, "settings")
    assert "It would move: Spring, fixtures: 6." in page.text
    page.save(MOSCOW)
    assert starts(league)[1] == ["03-23T16:30"] * 2
