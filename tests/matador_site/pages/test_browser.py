import pytest
from playwright.sync_api import expect

from tests.support.clubs import Club
from tests.support.play import EXAMPLE, WALL, play_steps, start
from tests.support.server import Server, eventually
from tests.support.visitors import Visitor, overflows, serious_faults

pytestmark = pytest.mark.any_database
PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), MATADOR_BOT_DELAY="0") as server:
        yield server


@pytest.fixture
def visit(site, page):
    visitors = []

    def visit(**options):
        visitors.append(Visitor(page.context.browser, site, **options))
        return visitors[-1]

    yield visit
    assert [
        e for visitor in visitors for e in visitor.errors if "ERR_INTERNET_DISCONNECTED" not in e
    ] == []


def test_a_new_visitor_finishes_a_match_against_a_bot_by_keyboard(visit):
    me = visit(**PHONE).sign_up()
    assert serious_faults(me.page) == []
    me.start("easy", target=1)
    eventually(lambda: me.move(keyboard=True))
    assert (serious_faults(me.page), overflows(me.page)) == ([], False)
    me.page.reload()
    while not me.is_over:
        eventually(lambda: me.is_over or me.move(keyboard=True))
    expect(me.page.locator("#status")).to_contain_text("the target was reached")
    expect(me.page.locator("#deal-over")).to_contain_text("is over")
    assert serious_faults(me.page) == []


@pytest.mark.long
def test_two_browsers_play_through_a_dropped_connection(visit):
    host = visit().sign_up()
    host.start("friend", target=1)
    guest = visit(locale="ru-RU").sign_up(host.page.input_value("#link"))
    guest.page.get_by_text("Сесть за стол").click()
    watcher = visit().page
    watcher.goto(f"/matches/{host.page.url.partition('#')[2]}/")
    eventually(lambda: guest.move() or host.page.locator("#hand button:enabled").count())
    guest.page.context.set_offline(True)
    eventually(host.move)
    expect(guest.page.locator("#offline")).to_be_visible(timeout=40_000)
    guest.page.context.set_offline(False)
    while not (host.is_over and guest.is_over):
        eventually(lambda: host.move() or guest.move() or (host.is_over and guest.is_over))
    assert (
        host.page.locator("#seats strong").all_inner_texts()
        == guest.page.locator("#seats strong").all_inner_texts()
    )
    expect(watcher.locator("#live")).to_contain_text("the target was reached")


def test_a_match_on_the_score_pad_is_confirmed_and_a_history_claimed(visit, site):
    rival, writer = visit().sign_up(), visit(**PHONE).sign_up()
    page = writer.page
    page.fill("[name=others]", f"@{rival.username}")
    page.click("#new-pad button")

    def write(title, *pips):
        expect(page.locator("#pad-title")).to_contain_text(title)
        for field, value in zip(page.locator("#pad-pips input").all(), pips, strict=True):
            field.fill(str(value))
        page.keyboard.press("Enter")

    write("Deal 1", 4, 12)
    page.get_by_label("1. Correct").click()
    page.click("#pad-cancel")
    expect(page.locator("#pad-title")).to_contain_text("Deal 2")
    page.get_by_label("1. Correct").click()
    write("Deal 1", 4, 21)
    assert (serious_faults(page), overflows(page)) == ([], False)
    write("Deal 2", 0, 80)
    rival.page.locator("#agenda li", has_text="Confirm the result").get_by_role("link").click()
    rival.page.click("#confirm")
    expect(page.locator("#status")).to_contain_text("finished")

    club = Club(root := site.superuser(), root, "claims")
    code = root.expect(201, "POST", f"{club.members}{club.add('Me')}/claim-code/")["code"]
    page.get_by_text("All my matches").click()
    page.fill("[name=code]", code)
    page.click("#claim button")
    expect(page.locator("#notice")).to_contain_text("now yours")
    expect(page.locator("#me")).to_contain_text("1509")


@pytest.mark.long
def test_every_page_is_accessible_and_holds_a_long_name(visit, site):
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
        "/play/",
    ]
    pages += [
        *(league.path for league in leagues),
        f"{leagues[0].path}screen/",
        "/account/delete/",
        "/account/reset/",
    ]
    for options in ({**PHONE, "locale": "ru-RU"}, {"color_scheme": "dark"}):
        page = visit(**options).page
        for path in pages:
            assert page.goto(path).ok
            assert (serious_faults(page), overflows(page)) == ([], False), path
