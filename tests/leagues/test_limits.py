"""Past a limit nothing is written, and what is stored beyond one still opens."""

from functools import partial

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leagues.formats.registry import FORMATS
from leagues.models import League
from leagues.season import limits
from leagues.season.season import Season
from leagues.spreadsheets.sources import Source
from notices.models import Notice
from tests.support.files import importer
from tests.support.forms import club_page, league_page
from tests.support.stored import stored

RESULTS = "round,first,second,first_total,second_total\n"


def assert_refused(person, method, path, body):
    before = stored()
    assert person.refused(method, path, body) == "409 limit_reached"
    assert stored() == before


@pytest.fixture
def most_entries(monkeypatch):
    return lambda format, most: monkeypatch.setattr(type(FORMATS[format]), "most_entries", most)


def test_a_round_robin_of_a_thousand_is_refused_and_the_names_stay_in_the_form(club, desk):
    league = club.league("round_robin")
    names = "\n".join(f"{number * 7919:x} {number * 104729:x}" for number in range(1, 1001))
    before = stored()
    page = league_page(desk, league, "entries").send(names=names)
    assert "at most 64 entries, and that would be 1000" in page.text
    assert (page.value("names"), stored()) == (names, before)


@pytest.mark.parametrize("format", FORMATS)
def test_entries(club, olga, most_entries, format):
    most_entries(format, 3)
    league = club.league(format, "ABC")
    assert_refused(olga, "POST", f"{league.path}entries/", {"players": [club.add("D")]})


def test_a_change_of_format_is_no_way_round(club, olga, most_entries):
    most_entries("round_robin", 3)
    assert_refused(olga, "PATCH", club.league("swiss", "ABCD").path, {"format": "round_robin"})


def test_members(club, olga, desk, monkeypatch, tmp_path):
    club.add("A")
    monkeypatch.setattr(limits, "MAX_MEMBERS", len(olga.all(club.members)) + 1)
    before = stored()
    assert "at most" in importer(tmp_path, "import_members")(club.slug, "name\nB\nC\n")
    assert "at most" in club_page(desk, "members").send(names="Bella\nCyril").text
    assert stored() == before
    club.add("B")
    assert_refused(olga, "POST", club.members, {"name": "C"})


def test_leagues(club, olga, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LEAGUES", 1)
    club.league("swiss")
    assert_refused(olga, "POST", "/leagues/", {"club": club.slug, "name": "B", "format": "swiss"})


@pytest.mark.parametrize(("limit", "most"), [("MAX_ROUNDS", 1), ("MAX_FIXTURES", 2)])
def test_rounds_and_fixtures(club, olga, monkeypatch, tmp_path, limit, most):
    round_robin = club.league("round_robin", "EFGH")
    monkeypatch.setattr(limits, limit, most)
    league = club.league("swiss", "ABCD")
    league.first_wins(league.pair(1))
    assert_refused(olga, "POST", f"{league.path}rounds/", {"number": 2})
    assert "at most" in importer(tmp_path, "import_results")(league.id, RESULTS + "2,A,B,101,0")
    assert_refused(olga, "POST", f"{round_robin.path}rounds/", {"number": 1})


def test_a_league_that_is_over_every_limit_opens_and_is_played(
    club, desk, monkeypatch, most_entries
):
    league = club.league("round_robin", "ABCD")
    league.pair(1)
    most_entries("round_robin", 2)
    for limit in ("MAX_MEMBERS", "MAX_LEAGUES", "MAX_ROUNDS", "MAX_FIXTURES"):
        monkeypatch.setattr(limits, limit, 0)
    for fixtures in league.rounds():
        league.first_wins(fixtures)
    club.organiser.expect(200, "PATCH", league.path, {"name": "Renamed"})
    assert league.table("played") == [(3,)] * 4
    assert "Renamed" in desk.get(f"/leagues/{league.id}/").text
    assert "Renamed" in league_page(desk, league, "entries").text


def test_a_league_of_an_earlier_release_keeps_its_limits(club, olga, most_entries, monkeypatch):
    league = club.league("round_robin", "ABC")
    League.objects.update(has_earlier_limits=True)
    most_entries("round_robin", 2)
    monkeypatch.setattr(limits, "MAX_FIXTURES", 1)
    league.enter("D")
    league.pair(1)
    assert len(league.rounds()) == 3
    new = club.league("round_robin", "EF")
    assert_refused(olga, "POST", f"{new.path}entries/", {"players": [club.add("G")]})


def test_a_competition_of_an_earlier_release_advances(club, most_entries):
    divisions = club.competition({"kind": "divisions", "count": 2, "move": 1}, "ABCDEF")
    League.objects.update(has_earlier_limits=True)
    most_entries("round_robin", 2)
    divisions.play()
    assert divisions.advance().names() == ["ABD", "CEF"]


@pytest.mark.parametrize(("limit", "most"), [("MAX_STAGE_ENTRIES", 6), ("MAX_DRAWN", 6)])
def test_the_leagues_of_a_competition_share_their_limits(club, olga, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    first = club.competition({"kind": "divisions", "count": 2, "move": 1}, "ABCDEF").leagues[0]
    assert_refused(olga, "POST", f"{first.path}entries/", {"players": [club.add("G")]})


def test_a_fixture_counts_for_each_of_its_boards(club, olga, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ALL_BOARDS", 5)
    league = club.league("swiss", "ABCD", best_of=3)
    assert_refused(olga, "POST", f"{league.path}rounds/", {"number": 1})


@pytest.mark.parametrize(
    ("limit", "words"),
    [({"most_results": 1}, "more than 1 new results"), ({"most_rows": 1}, "more than 1 rows")],
)
def test_the_desk_imports_only_so_much(club, desk, monkeypatch, limit, words):
    monkeypatch.setattr("leagues.admin.imports.choices.Source", partial(Source, **limit))
    league, before = club.league("swiss", "ABCD"), stored()
    file = SimpleUploadedFile("results.csv", f"{RESULTS}1,A,B,101,0\n1,C,D,101,0".encode())
    assert words in league_page(desk, league, "import").send(file=file).text
    assert stored() == before


def test_a_large_draw_lists_fewer_fixtures_for_each(club, anna, boris, monkeypatch):
    monkeypatch.setattr("leagues.season.notifying.MOST_IN_ALL", 4)
    club.league("round_robin", [anna, boris, *"CDEF"]).pair(1)
    own = Notice.objects.filter(type="fixture", player=anna.id).order_by("pk")
    assert [notice.facts["round"] for notice in own] == [1, 2]


@pytest.mark.any_database  # so that it is left out of the run on PostgreSQL
def test_sqlite_reads_a_league_without_going_through_the_sites_matches(club):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL plans by its statistics")
    club.league("swiss", "AB").pair(1)
    with CaptureQueriesContext(connection) as sent:
        assert Season(League.objects.get()).fixtures
    for query in sent:
        plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall())
        assert "status=?" not in plan
        assert "SCAN games_" not in plan


def test_a_competition_has_only_so_many_divisions(club, olga):
    plan = {"kind": "divisions", "count": limits.MAX_DIVISIONS, "move": 0}
    made, plan = club.competition(plan), plan | {"count": limits.MAX_DIVISIONS + 1}
    body = {"club": club.slug, "name": "Large", "plan": plan, "league": {"format": "swiss"}}
    assert "at most 20 divisions" in str(olga.expect(400, "POST", "/competitions/", body))
    assert "at most 20 divisions" in str(olga.expect(400, "PATCH", made.path, {"plan": plan}))
