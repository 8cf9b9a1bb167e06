"""A long list comes in pages, and can be searched. The sizes of the pages are made small here."""

import re

import pytest

from tests.support.forms import Page, club_page, league_page, row

NAMES = ["Anna Orlova", "Boris Orlov", "Émile Roux", "Fyodor Belov", "Galina Sova", "Hugo Lind"]


@pytest.fixture(autouse=True)
def short_pages(monkeypatch):
    monkeypatch.setattr("conventions.admin.page_in.__defaults__", (4,))
    monkeypatch.setattr("players.admin.member_fields.MOST_LISTED", 4)
    monkeypatch.setattr("leagues.admin.league.results_page.TABLES_A_PAGE", 2)


def shown(page):
    return "".join(name[0] for name in NAMES if name in page.text)


def with_query(page, query):
    return Page(page.browser, f"{page.path}?{query}")


@pytest.mark.parametrize("name", ["change", "claim-codes"])
def test_members(club, desk, name):
    for member in reversed(NAMES):
        club.add(member)
    page = club_page(desk, name)
    assert (shown(page), 'href="?page=2"' in page.html) == ("ABÉF", True)
    assert shown(with_query(page, "page=2")) == "GH"
    assert shown(with_query(page, "q=emile")) == "É"


def test_a_slip_is_made_for_somebody_who_has_moved_to_the_next_page(club, desk):
    fyodor = [club.add(member) for member in NAMES][3]
    page = club_page(desk, "claim-codes")
    club.add("Aaron First")
    assert shown(page.send(members=[fyodor])) == "F"


def test_entries(club, desk):
    page = league_page(desk, club.league("swiss", NAMES), "entries")
    assert (shown(page), "Entered: 6" in page.text) == ("ABÉF", True)
    assert [shown(with_query(page, query)) for query in ("page=2", "q=lind")] == ["GH", "H"]


def test_leagues(club, desk):
    for name in NAMES:
        club.league("swiss", name=name)
    page = club_page(desk, "leagues")
    assert (shown(page), shown(with_query(page, "page=2"))) == ("ÉFGH", "AB")
    assert shown(with_query(page, "q=orlov")) == "AB"


def test_a_large_clubs_member_is_typed_and_never_guessed(club, desk):
    ids = [club.add(member) for member in NAMES]
    merge = club_page(desk, "merge")
    assert shown(merge) == ""
    unclear = with_query(merge, "player=orlov&into=Nobody").text
    assert re.search(r"Anna Orlova \(#\d\); Boris Orlov", unclear)
    assert "Nobody who can be chosen" in unclear
    number = club.organiser.get(f"{club.members}{ids[5]}/")["number"]
    with_query(merge, f"player={number}&into=anna+orlova").save()
    assert len(club.organiser.all(club.members)) == len(NAMES) - 1


def test_a_large_clubs_members_are_entered_by_name(club, desk):
    league, ids = club.league("swiss"), [club.add(member) for member in NAMES]
    page = league_page(desk, league, "entries")
    assert "ticked" not in page.fields
    page.save(names="Hugo Lind")
    assert [entry["players"] for entry in club.organiser.all(f"{league.path}entries/")] == [ids[5:]]


def test_results_are_typed_page_by_page(club, desk):
    league = club.league("swiss", NAMES)
    last, page = league.pair(1)[2], league_page(desk, league, "rounds/1")
    assert shown(page) == "ABFG"
    assert [shown(with_query(page, query)) for query in ("q=3", "q=roux")] == ["ÉH", "ÉH"]
    saved = with_query(page, "page=2").save(row(last, total0=101, total1=5))
    assert (saved.path, league.rounds()[0][2]["totals"]) == (f"{page.path}?page=2", [101, 5])


def test_a_mistake_comes_back_although_its_table_is_on_another_page(club, desk):
    league = club.league("swiss", NAMES)
    last, page = league.pair(1)[2], league_page(desk, league, "rounds/1")
    second = with_query(page, "page=2")
    second.path = page.path
    typed = row(last, total0="1o1")
    assert second.send(typed).value(*typed) == "1o1"


def test_a_seasons_print_out_comes_in_parts(club, desk, monkeypatch):
    monkeypatch.setattr("leagues.admin.league.paper.FIXTURES_AT_ONCE", 10)
    league = club.league("round_robin", NAMES)
    league.pair(1)
    first = league_page(desk, league, "print/fixtures/1")
    parts = [re.findall(r"Round (\d)", page.text) for page in (first, with_query(first, "page=2"))]
    assert parts == [["1", "2", "3"], ["4", "5"]]


def test_a_swiss_cross_table_has_a_column_for_each_round(club, desk):
    league = club.league("swiss", "ABCD")
    league.first_wins(league.pair(1))
    text = league_page(desk, league, "print/cross-table/1").text
    assert "1 A (#1) 3 101:60" in text
    assert "3 C (#3) 1 60:101" in text


def test_a_leagues_public_page(club, desk, monkeypatch):
    monkeypatch.setattr("pages.leagues.ROWS_A_PAGE", 4)
    monkeypatch.setattr("pages.leagues.FIXTURES_A_PAGE", 2)
    monkeypatch.setattr("pages.leagues.LARGEST_CROSS_TABLE", 0)
    league = club.league("swiss", NAMES)
    league.pair(1)
    page = Page(desk, f"/leagues/{league.id}/")
    assert "?rows=2#standings" in page.html
    assert "?tables=2#" in page.html
    assert (shown(page), shown(with_query(page, "rows=2&tables=2"))) == ("ABÉFG", "ÉGH")


def test_a_page_of_honours_is_shorter_where_the_leagues_are_large(club, olga, monkeypatch):
    monkeypatch.setattr("leagues.display.honours.FIXTURES_A_PAGE", 60)
    for name in "AB":
        club.league("swiss", name=name).do("POST", "close/")
    assert len(olga.get("/clubs/riverside/honours/")["results"]) == 1
    assert len(olga.all("/clubs/riverside/honours/")) == 2
