import pytest

from tests.support.browser.visitors import PHONE, Visitor, faults, overflows
from tests.support.clubs import Club
from tests.support.play import EXAMPLE, WALL, play_steps, start
from tests.support.server import Server

pytestmark = pytest.mark.any_database


@pytest.fixture
def site(tmp_path):
    with Server(tmp_path, workers=1) as server:
        yield server


@pytest.mark.long
def test_every_page_is_accessible_and_holds_a_long_name(page, site):
    anna, boris = site.people(2)
    anna.expect(200, "PATCH", "/me/", {"name": "W" * 80})
    club = Club(root := site.superuser(), root, name="Щ" * 80)
    leagues = [
        club.league("swiss", [anna, boris, "C", "D"], name="M" * 80),
        club.league("knockout", ["Ж" * 80, "B", "C"]),
    ]
    for league in leagues:
        league.first_wins(league.pair(1))
    match = play_steps(
        start(anna, boris, walls=[WALL] * 2), [anna, boris], (EXAMPLE["steps"] * 2)[:50]
    )
    pages = [
        "/",
        "/leaderboard/",
        f"/players/{anna.id}/",
        f"/matches/{match['id']}/?deal=1",
        "/clubs/riverside/",
        "/rules/",
        "/strategy/",
        "/play/",
    ]
    pages += [
        *(league.path for league in leagues),
        f"{leagues[0].path}screen/",
        "/account/delete/",
        "/account/reset/",
    ]
    for options in ({**PHONE, "locale": "ru-RU"}, {"color_scheme": "dark"}):
        visitor = Visitor(page.context.browser, site, **options)
        page = visitor.page
        for path in pages:
            assert page.goto(path, wait_until="networkidle" if path == "/play/" else "load").ok
            assert (faults(page), overflows(page)) == ([], False), path
        assert visitor.errors == []
