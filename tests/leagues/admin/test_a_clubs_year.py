"""Each of a secretary's jobs, in a browser, within its count of forms."""

import threading
from collections import Counter
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.browser.desk import Desk
from tests.support.browser.visitors import PHONE, Visitor, faults, overflows, serious_faults
from tests.support.clubs import League
from tests.support.server import Server, eventually

pytestmark = [pytest.mark.long, pytest.mark.any_database]


def names(count):
    return [f"Player {number:02}" for number in range(1, count + 1)]


@pytest.fixture
def desk(server, page):
    desk = Desk(server, page.context.browser.new_context().new_page(), time_zone="Europe/London")
    yield desk
    assert desk.errors == []


def test_three_divisions_round_a_holiday_and_the_next_season(desk):
    desk.press("Divisions")
    assert serious_faults(desk.page) == []
    desk.send(
        {"Competition name": "League 2031", "Paste names, one a line": "\n".join(names(30)[::-1])}
    )
    desk.press("Calendar")
    desk.send(
        {
            "The first of them is on": "2031-03-18",
            "Starting time": "19:30",
            "No play on": "2031-04-15",
        }
    )
    desk.go_on()
    assert serious_faults(desk.page) == []
    divisions = desk.competition.leagues
    for league in divisions:
        days = [round[0]["date"][5:] for round in league.rounds()]
        assert days == [
            "03-18",
            "03-25",
            "04-01",
            "04-08",
            "04-22",
            "04-29",
            "05-06",
            "05-13",
            "05-20",
        ]
    expect(desk.printed("Fixture list").locator("tr")).to_have_count(3 * 45)
    expect(desk.printed("A list for each entry").locator("section")).to_have_count(30)
    assert len(desk.forms) <= 3

    desk.type_results()
    desk.sees("Saved 15 results")
    desk.competition.play()
    desk.page.goto(f"{desk.server.url}/admin/")
    desk.forms.clear()
    desk.press("Start next season")
    expect(desk.page.locator(".card", has_text="League 2032: Division 1")).to_contain_text(
        "Player 11"
    )
    assert serious_faults(desk.page) == []
    desk.send()
    desk.press("Calendar")
    desk.send({"The first of them is on": "2032-03-16"})
    numbers = [[int(name[-2:]) for name in league.entries] for league in desk.competition.leagues]
    assert numbers == [
        [*range(21, 29), 11, 12],
        [29, 30, *range(13, 19), 1, 2],
        [19, 20, *range(3, 11)],
    ]
    assert len(desk.forms) <= 2


def test_an_open_of_48_with_a_cup_and_a_plate(desk, server):
    desk.press("Groups and finals")
    desk.send(
        {
            "Competition name": "The Open",
            "Groups": 8,
            "The finals have a match for third place": True,
            "The rest play for a plate": True,
            "Signing up": "Anyone can sign up, and so joins the club",
            "Places": 48,
        }
    )
    cup, (keen, *others) = desk.competition, server.people(49)
    phone = Visitor(desk.page.context.browser, server, **PHONE).open("", keen)
    phone.page.goto(cup.path)
    phone.press("Sign up to play")
    phone.press("Put my name down")
    phone.sees("You are entered")
    assert (faults(phone.page), phone.errors) == ([], [])
    answers = [one.expect(201, "POST", f"{cup.path}signup/")["status"] for one in others]
    assert answers[-2:] == ["entered", "waiting"]

    desk.page.reload()
    desk.press("Check in")
    desk.page.get_by_text("Tick all, or none").first.click()
    desk.page.get_by_label(others[0].username).uncheck()  # so the one who waited plays
    desk.send()
    desk.go_on()
    tables = [fixture["table"] for league in cup.leagues for fixture in league.rounds()[0]]
    assert tables == list(range(1, 25))
    expect(desk.printed("Seating").locator(".page").last.locator("td.name")).to_have_count(48)
    expect(desk.printed("Score cards").locator(".card")).to_have_count(24)
    expect(desk.printed("For a projector").locator("li.fixture").first).to_be_visible()
    desk.type_results()
    cup.play()
    desk.page.reload()
    desk.go_on()
    desk.play_until("Close its leagues")
    desk.go_on()
    *groups, finals, plate = cup.leagues
    assert [len(league.entries) for league in (*groups, finals, plate)] == [6] * 8 + [16, 32]
    assert [place for (place,) in finals.table("place")][:5] == [1, 2, 3, 4, 5]
    assert len(desk.forms) <= 5

    for path in (cup.path, f"/clubs/{desk.club.slug}/honours/"):
        phone.page.goto(path)
        phone.sees(finals.table("name")[0][0])
        assert (faults(phone.page), overflows(phone.page)) == ([], False)


def test_a_social_night_of_14(desk):
    desk.press("New league")
    desk.send({"League name": "Social", "Who plays": "Rotating partners, at tables of four"})
    desk.go_on({"Paste names, one a line": "\n".join(names(14))})
    for _ in range(4):
        desk.go_on()
        expect(desk.page.locator(".side", has_text="&")).to_have_count(6)
        desk.type_results()
    league = League(desk.club, desk.olga.all("/leagues/", club=desk.club.slug)[0])
    fixtures = [fixture for round in league.rounds() for fixture in round]
    assert Counter(fixture["outcome"] for fixture in fixtures) == {"played": 12, "excused": 8}
    assert sum(points for (points,) in league.table("points")) == 12 * 4 + 8
    assert len(desk.forms) <= 2


def test_a_series_of_eight_evenings(desk):
    desk.press("A series of evenings")
    desk.send(
        {
            "Competition name": "Fridays",
            "Points for first, second and so on": "10 7 5",
            "How many evenings count": 6,
        }
    )
    assert len(desk.forms) == 1
    for evening in range(8):
        desk.go_on({"Paste names, one a line": "\n".join(names(3)[evening % 2 :][:2])})
        desk.play_until("Close the evening")
        desk.go_on()
    rows = desk.olga.get(f"{desk.competition.path}standings/")["rows"]
    assert [(row["name"][-1], row["points"]) for row in rows] == [("2", 54), ("1", 40), ("3", 28)]
    assert len(desk.forms) == 9
    assert serious_faults(desk.page) == []
    desk.press("Standings")
    with desk.page.context.expect_page() as opened:
        desk.page.locator("a[href*='/print/standings/']").click()
    expect(opened.value.locator("td.won")).to_have_text(["54", "40", "28"])


def test_an_online_swiss_runs_through_no_shows_and_a_restart(tmp_path, page):
    with Server(tmp_path, workers=1) as server:
        desk, people = Desk(server, page), server.people(12)
        for person in people:
            desk.club.add(person)
        desk.press("New league")
        start = (datetime.now(UTC) - timedelta(minutes=1)).strftime("%Y-%m-%dT%H:%M")
        for unit in page.get_by_label("in", exact=True).all():
            unit.select_option(label="seconds", force=True)
        timing = {
            "Round 1 starts at": start,
            "Number of rounds": 5,
            "Time for a round": 6,
            "Time for a turn": 60,
        }
        desk.send({"League name": "Online", "Format": "Swiss", **timing})
        desk.next_step.click()
        page.get_by_text("Tick all, or none").click()
        desk.send()
        league = League(desk.club, desk.olga.all("/leagues/")[0])
        page.close()

        absentee, by_id = people[0], {person.id: person for person in people}

        def play():
            for fixture in (league.rounds() or [[]])[-1]:
                if fixture["outcome"] == "pending" and fixture["match"]:
                    came = [by_id[pk] for (pk,) in fixture["players"] if pk != absentee.id]
                    for step, who in [
                        *(("join", one) for one in came),
                        *(("resign", one) for one in came[1:]),
                    ]:
                        who.send("POST", f"/matches/{fixture['match']}/{step}/")
            return len(league.rounds())

        eventually(lambda: play() == 3, seconds=60)
        server.kill()
        server.start()
        eventually(lambda: play() and desk.olga.get(league.path)["status"] == "closed", seconds=90)
        outcomes = Counter(fixture["outcome"] for round in league.rounds() for fixture in round)
        assert outcomes == {"played": 25, "forfeit": 2, "bye": 3}
        assert [name for name, gone in league.table("name", "withdrawn") if gone] == [
            absentee.username
        ]
        assert (len(desk.forms), "Traceback" in server.log) == (2, False)


def test_only_the_embedded_table_works_in_another_site_s_frame(desk, server):
    league = desk.club.league("round_robin", ["Ann", "Bob"])
    league.pair(1)
    paths = [f"{league.path}embed/", league.path, f"{league.path}screen/", "/play/", "/", "/admin/"]

    class ClubSite(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(
                "".join(f'<iframe src="{server.url}{p}"></iframe>' for p in paths).encode()
            )

    with HTTPServer(("127.0.0.1", 0), ClubSite) as other:
        threading.Thread(target=other.serve_forever, daemon=True).start()
        desk.page.goto(f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
    frames = desk.page.main_frame.child_frames
    assert [frame.url for frame in frames if frame.url.startswith("http")] == [
        server.url + paths[0]
    ]
    expect(desk.page.frame_locator("iframe >> nth=0").locator("main")).to_contain_text("Round 1")
