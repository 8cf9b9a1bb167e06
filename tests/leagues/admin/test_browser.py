"""The desk by real keys, at a real server."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.support.browser.visitors import overflows, serious_faults
from tests.support.clubs import Club
from tests.support.people import PASSWORD

pytestmark = pytest.mark.any_database
LONG = "Александра Константиновна Преображенская"


@pytest.fixture
def club(server, page):
    (organiser,) = server.people(1)
    club = Club(server.superuser(), organiser, uuid4().hex)
    page.goto(f"{server.url}/admin/")
    log_in(page, organiser)
    return club


def log_in(page, person):
    page.get_by_label("Username").fill(person.username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.wait_for_load_state()


def open_results(server, page, league):
    page.goto(f"{server.url}/admin/leagues/league/{league.id}/rounds/1/")
    expect(page.locator(".total input:focus")).to_have_count(1)


def totals(league):
    return [fixture["totals"] for fixture in league.rounds()[0]]


def test_a_round_is_typed_with_digits_and_tab_alone(server, page, club):
    league = club.league("swiss", "ABCDEFGHI")
    league.report(league.pair(1)[1], "postponed")
    open_results(server, page, league)
    for total in (101, 20, 105, 30, 110, 40, 50, 115):
        page.keyboard.type(str(total))
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved 4 results.")).to_be_visible()
    assert totals(league) == [[101, 20], [105, 30], [110, 40], [50, 115], [101]]


def test_the_other_choices_work_by_keyboard_and_outlive_the_login(server, page, club):
    league = club.league("swiss", "ABCD")
    league.pair(1)
    open_results(server, page, league)
    for key in [*"101", "Tab", "7", *["Tab"] * 9, "Enter", "Space"]:
        page.keyboard.press(key)
    page.context.clear_cookies()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Your login has expired")).to_be_visible()
    log_in(page, club.organiser)
    expect(page.get_by_text("Saved 2 results.")).to_be_visible()
    assert totals(league) == [[101, 7], [50, 101]]


def test_a_double_click_and_back_make_one_sheet(server, page, club):
    page.goto(f"{server.url}/admin/games/match/add/")
    for _ in range(2):
        for guest, name in zip(page.get_by_label("or a guest").all(), "XY", strict=False):
            guest.fill(name)
        page.get_by_role("button", name="Start the sheet").dblclick()
        expect(page.get_by_text("Started the sheet.")).to_have_count(1)
        page.go_back()
    made = [
        match
        for match in club.organiser.all("/matches/", kind="sheet")
        if match["club"] == club.slug
    ]
    assert len(made) == 1


@pytest.mark.parametrize(("scheme", "language"), [("light", "en"), ("dark", "ru")])
@pytest.mark.long
def test_the_desk_fits_a_phone_and_is_accessible(server, page, club, scheme, language):
    league = club.league("swiss", [LONG, LONG, "Émile", "B", "C"])
    played, _, _ = league.pair(1)
    match = league.report(played, totals=[101, 3])["match"]
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{server.url}/language/{language}/")
    tabs = ["change", "table", "rounds", "entries", "settings", "history", "rounds/1"]
    paths = [f"leagues/league/{league.id}/{tab}/" for tab in tabs]
    paths += [f"players/club/{club.slug}/{tab}/" for tab in ("change", "settings")]
    for path in ["", *paths, f"games/match/{match}/change/"]:
        page.goto(f"{server.url}/admin/{path}")
        assert (overflows(page), serious_faults(page)) == (False, []), path


def test_leaving_unsaved_totals_asks_and_back_shows_what_was_saved(server, page, club):
    league, asked = club.league("swiss", "AB"), []
    league.pair(1)
    open_results(server, page, league)
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    for key in [*"101", "Tab", "9"]:
        page.keyboard.press(key)
    page.get_by_role("link", name="Back").click()
    page.get_by_role("button", name="Save the results").click()
    expect(page.get_by_text("Saved 1 result.")).to_be_visible()
    page.go_back()
    page.locator(".total input").nth(1).fill("19")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Reason for the change")).to_be_focused()
    page.keyboard.type("A slip\n")
    expect(page.get_by_text("Saved 1 result.")).to_be_visible()
    assert (asked, totals(league)) == (["beforeunload"], [[101, 19]])


def test_a_new_club_is_proposed_the_zone_of_the_browser(server, browser):
    root = server.superuser()
    with browser.new_context(timezone_id="Asia/Kolkata") as context:
        page = context.new_page()
        page.goto(f"{server.url}/admin/players/club/add/")
        log_in(page, root)
        zone = page.get_by_label("Time zone")
        expect(zone).to_have_value(re.compile("Asia/(Kolkata|Calcutta)"))

        # A form that comes back with an error keeps what was chosen.
        zone.select_option("UTC")
        page.get_by_label("Club name").fill("Quayside")
        page.get_by_label("Short name").fill("no spaces allowed")
        with page.expect_navigation():
            zone.evaluate("list => list.form.submit()")
        expect(zone).to_have_value("UTC")


def test_check_in_is_as_it_was_left_until_it_is_sent(server, page, club):
    for name in ("Ann", "Bob", "Cyd", "Dee"):
        club.add(name)
    made = club.competition({"kind": "groups", "count": 1, "advance": 2})
    page.goto(f"{server.url}/admin/leagues/competition/{made.id}/check-in/")
    ticked, names = page.locator("[name=ticked]:checked"), page.get_by_label("Paste names")
    page.locator("[data-tick-all]").click()
    page.get_by_label("Bob").uncheck()
    names.fill("Eve")
    page.reload()
    expect(ticked).to_have_count(3)
    expect(names).to_have_value("Eve")
    assert not serious_faults(page)
    page.get_by_role("button", name="Start again").click()
    page.reload()
    expect(ticked).to_have_count(0)
    page.get_by_label("Ann").check()
    page.get_by_role("button", name="Make the leagues").click()
    expect(page.get_by_text("needs two entries")).to_be_visible()
    page.goto(page.url)
    expect(ticked).to_have_count(1)
    page.get_by_label("Dee").check()
    page.get_by_role("button", name="Make the leagues").click()
    expect(page.get_by_role("link", name="Pair round 1")).to_be_visible()
    assert page.evaluate("Object.keys(localStorage).filter((k) => k.startsWith('draft'))") == []


def test_who_is_here_survives_a_latecomer(server, page, club):
    league = club.league("swiss", "ABC")
    page.goto(pairing := f"{server.url}/admin/leagues/league/{league.id}/rounds/1/pair/")
    absent = page.locator(f"[name='{league.entries['B']}'][value=absent]")
    absent.check()
    league.enter("D")
    page.goto(pairing)
    expect(absent).to_be_checked()
    page.get_by_role("button", name="Pair round 1").click()
    page.wait_for_url("**/change/")
    assert sorted(name for fixture in league.rounds()[0] for name in fixture["names"]) == [*"ACD"]
