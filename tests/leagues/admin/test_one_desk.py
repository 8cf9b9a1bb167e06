"""A league and a competition have the same desk, and it leads to the end of any season."""

import re

import pytest

from tests.support.forms import Page, league_page
from tests.support.teams import Teams, send

DIVISIONS = {"kind": "divisions", "count": 2, "move": 1}
GROUPS = {"kind": "groups", "count": 2, "advance": 2}


def page_of(desk, competition, name="change"):
    return Page(desk, f"/admin/leagues/competition/{competition.id}/{name}/")


def tabs(page):
    return re.findall(r'aria-current="\w+">([^<]+)<', page.html)


def outcomes(league):
    return [fixture["outcome"] for round in league.rounds() for fixture in round]


def test_a_competition_has_a_leagues_tabs_and_each_shows_all_its_leagues(club, desk, olga):
    made = club.competition(DIVISIONS, ["Ann", "Bob", "Cyd", "Dee"])
    olga.expect(201, "POST", f"{made.path}rounds/", {"number": 1})
    own = tabs(league_page(desk, made.leagues[0], "change"))
    assert tabs(page_of(desk, made)) == own != []
    for tab in ("change", "table", "entries"):
        text = page_of(desk, made, tab).text
        assert all(name in text for name in ("Division 1", "Ann", "Division 2", "Dee"))
    assert "Division 2 — Paired round 1" in page_of(desk, made, "history").text


def test_a_cups_bracket_is_on_the_screen_of_its_competition_too(club, desk, olga):
    made = club.competition(GROUPS, "ABCD")
    made.play()
    made.advance()
    olga.expect(201, "POST", f"{made.path}rounds/", {"number": 1})
    cup = made.leagues[-1]
    for page in (page_of(desk, made, "table"), league_page(desk, cup, "table")):
        assert f'id="bracket-{cup.id}"' in page.html


@pytest.mark.parametrize("format", ["swiss", "tables"])
def test_a_league_stops_at_its_number_of_rounds_until_that_is_raised(club, desk, format):
    league = club.league(format, "ABCD")
    league_page(desk, league, "settings").save(round_count=2)
    league.first_wins(league.pair(1))
    assert "It still has rounds to play" in league_page(desk, league, "close").text
    league.first_wins(league.pair(2))
    text = league_page(desk, league, "change").text
    assert "Close the league" in text
    assert "Pair" not in text
    refusal = league.do("POST", "rounds/", {"number": 3}, 409)
    assert "Round 2 is its last" in str(refusal)
    assert "paired already" in league_page(desk, league, "settings").send(round_count=1).text
    assert league.do("PATCH", "", {"round_count": 3})["round_count"] == 3
    assert league.pair(3)


def test_a_round_robin_has_its_own_number_of_rounds(club, desk):
    league = club.league("round_robin", "ABCD", round_count=1)
    league.pair(1)
    assert len(league.rounds()) == 3
    new = Page(desk, "/admin/leagues/league/add/")
    assert "its own last round" in new.send(name="Cup", format="knockout", round_count=3).text


def test_the_number_of_rounds_follows_a_league_that_runs_itself_and_outlasts_that(club, desk):
    autorun = {"starts_at": "2150-01-01T00:00Z", "round_seconds": 60, "turn_seconds": 60}
    league = club.league("swiss", autorun=autorun | {"rounds": 4})
    assert league_page(desk, league, "settings").value("round_count") == "4"
    assert league.do("PATCH", "", {"round_count": 5})["autorun"]["rounds"] == 5
    league.do("PATCH", "", {"round_count": None, "autorun": {"rounds": 6}})
    league_page(desk, league, "settings").save(auto_start="", auto_round="")
    now = league.do("GET", "")
    assert (now["autorun"], now["round_count"]) == (None, 6)


def test_swiss_groups_advance_after_their_number_of_rounds(club, desk, olga):
    made = club.competition(GROUPS, "ABCDEFGH", "swiss")
    page_of(desk, made, "settings").save(round_count=2)
    made.play()
    assert "still has rounds to play" in str(olga.expect(409, "POST", f"{made.path}advance/"))
    olga.expect(201, "POST", f"{made.path}rounds/", {"number": 2})
    for league in made.leagues:
        league.first_name_wins()
    assert "Pair round 3" not in page_of(desk, made).text
    assert page_of(desk, made, "advance").answer.context["form"].obstacle == ""


def test_a_season_ends_early_in_one_step_and_that_can_be_taken_back(club, desk, anna, boris):
    league = club.league("round_robin", [anna, "C", "D", boris])
    online, played = league.pair(1)
    league.report(played, totals=[101, 20])
    league.report(league.rounds()[1][0], "postponed")
    match = anna.expect(201, "POST", f"/fixtures/{online['id']}/match/", {"kind": "online"})
    before = outcomes(league)
    assert "/end/" in league_page(desk, league, "close").html
    page = league_page(desk, league, "end")
    assert "Fixtures that become void: 5" in page.text
    assert "have a match in an app" in page.text
    assert "The winner is C" in page.text
    page.save(reason="The pub has closed")
    assert outcomes(league) == ["void", "played", *["void"] * 4]
    assert league.do("GET", "")["status"] == "closed"
    assert anna.get(f"/matches/{match['id']}/")["status"] == "cancelled"
    league_page(desk, league, "reopen").save(reason="It is open again", restore="on")
    assert outcomes(league) == before


def test_only_the_last_closing_can_be_taken_back(club, desk):
    league = club.league("round_robin", "ABC")
    league.pair(1)
    league.do("POST", "close/", status=409)
    for _repeat in range(2):
        assert league.do("POST", "close/", {"void_unplayed": True})["status"] == "closed"
    league_page(desk, league, "reopen").save(reason="A late correction")
    assert set(outcomes(league)) == {"void"}
    league.do("POST", "close/")
    assert "restore" not in league_page(desk, league, "reopen").fields


def test_a_card_that_waits_is_not_unplayed(club, desk, anna):
    teams = Teams(club, captains={"A": anna}, boards=[1])
    (fixture,) = teams.league.pair(1)
    send(anna, fixture, teams.card(fixture, 0))
    refusal = teams.league.do("POST", "close/", {"void_unplayed": True}, 409)
    assert "a card that waits" in str(refusal)
    assert "/cards/" in league_page(desk, teams.league, "end").html
    assert outcomes(teams.league) == ["pending"]


def test_divisions_that_end_early_can_still_advance(club, desk, olga):
    made = club.competition(DIVISIONS, "ABCDEF")
    olga.expect(201, "POST", f"{made.path}rounds/", {"number": 1})
    page_of(desk, made, "end").save(reason="Snow")
    assert {outcome for league in made.leagues for outcome in outcomes(league)} == {"void"}
    assert page_of(desk, made, "advance").answer.context["form"].obstacle == ""
    page_of(desk, made, "reopen").save(reason="A thaw", restore="on")
    assert {outcome for league in made.leagues for outcome in outcomes(league)} == {"pending"}


def test_nobody_checks_in_twice_after_the_draw_is_undone(club, desk):
    players = [club.add(name) for name in "ABCDE"]
    made = club.competition(DIVISIONS)
    for came in (players, players[1:]):
        page_of(desk, made, "check-in").save(ticked=came)
        page_of(desk, made, "take-back").save()
        assert page_of(desk, made, "check-in").fields["ticked"] == came
