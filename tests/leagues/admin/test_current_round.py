"""The green button, the projector, the public page and the print links agree on the round."""

import re

import pytest

from tests.support.forms import Page, league_page


@pytest.fixture
def showing(desk):
    def showing(league):
        tonight = league_page(desk, league, "change")
        numbers = {
            re.search(r"print/seating/(\d+)", tonight.html)[1],
            re.search(r"Round (\d+)", Page(desk, f"{league.path}screen/").text)[1],
            re.search(r" open>\s*<summary>\s*Round (\d+)", Page(desk, league.path).html)[1],
        }
        (number,) = numbers
        return int(number), re.search(r'class="button default"[^>]*>([^<]+)', tonight.html)[
            1
        ].strip()

    return showing


def test_a_missing_result_does_not_hold_a_round_robin_back(club, desk, showing):
    league = club.league("round_robin", "ABCDEF")
    league.first_wins(league.pair(1)[1:])
    assert showing(league) == (1, "Enter the results of round 1")
    league.first_wins(league.rounds()[1][:1])
    assert showing(league) == (2, "Enter the results of round 2")
    league.first_wins(league.rounds()[1])
    assert showing(league) == (3, "Enter the results of round 3")
    assert "with no result Round 1" in league_page(desk, league, "change").text
    for fixtures in league.rounds()[2:]:
        league.first_wins(fixtures)
    assert showing(league) == (5, "Enter the results of round 1")


def test_nor_does_last_week_s(club, showing):
    league = club.league("round_robin", "ABCDEF")
    league.first_wins(league.pair(1, date="2026-01-06")[1:])
    assert showing(league)[0] == 2


def test_nor_does_a_latecomer_nor_a_fixture_played_early(club, showing):
    league = club.league("round_robin", "ABCDE")
    league.first_wins(league.pair(1) + league.rounds()[1] + league.rounds()[4][:1])
    league.enter("Late")
    assert showing(league) == (3, "Enter the results of round 3")


def test_dates_say_which_round_is_tonight_s(club, olga, showing):
    league = club.league("round_robin", "ABCD")
    league.pair(1, date="2026-01-06")
    for number, date in [(2, "2026-01-13"), (3, "2199-01-20")]:
        olga.expect(200, "PATCH", f"{league.path}rounds/{number}/", {"date": date})
    assert showing(league)[0] == 2


def test_tables_move_on_with_a_card_missing(club, showing):
    league = club.league("tables", "ABCDEFGH")
    league.first_wins(league.pair(1, date="2026-01-06")[1:])
    assert showing(league) == (1, "Pair round 2")
    league.pair(2)
    assert showing(league) == (2, "Enter the results of round 2")


def test_any_round_prints_and_says_who_rests(club, desk):
    league = club.league("round_robin", ["Ann", "Bob", "Cy"])
    league.pair(1)
    rounds = league_page(desk, league, "rounds").html
    assert re.findall(r"print/cards/(\d)", rounds) == ["1", "2", "3"]
    for page in ("change", "rounds/1", "print/seating/1"):
        assert "Resting: Ann" in league_page(desk, league, page).text
    assert "Resting: Ann" in Page(desk, league.path).text
    assert "Resting: Cy" in Page(desk, f"{league.path}screen/?round=2").text
