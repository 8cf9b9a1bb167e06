import re
from html import unescape

from leagues.admin.result_forms import _prefix
from leagues.models import League
from leagues.queries.seasons import get_fixture
from tests.support.clubs import who_plays


def url(league, page):
    return f"/admin/leagues/league/{league.id}/{page}/"


def as_loaded(response):
    """What a browser would send if nothing on the page were touched."""
    data = {}
    for tag in re.findall(r"<input[^>]*>", response.text):
        attributes = dict(re.findall(r'(\w+)="([^"]*)"', tag))
        if "name" in attributes and (attributes["type"] != "checkbox" or " checked" in tag):
            data[attributes["name"]] = unescape(attributes.get("value", "on" * (" checked" in tag)))
    for name, options in re.findall(
        r'<select name="([^"]+)"(.*?)</select>', response.text, re.DOTALL
    ):
        data[name] = next(
            iter(
                re.findall(r'value="([^"]*)" selected', options)
                or re.findall(r'value="([^"]*)"', options)
            )
        )
    return data


def typed(fixture, **values):
    prefix = _prefix(get_fixture(fixture["id"]))
    return {f"{prefix}-{name}": value for name, value in values.items()}


def test_a_co_organiser_s_newer_entry_is_never_overwritten(club, desk):
    league = club.league("swiss", "ABCDEF")
    first, second, third = league.pair(1)
    page = as_loaded(desk.get(url(league, "rounds/1")))
    league.report(first, totals=[101, 1]), league.report(second, totals=[101, 2])
    answer = desk.post(
        url(league, "rounds/1"),
        page | typed(second, total0=5, total1=101) | typed(third, total0=101, total1=3),
    )
    assert [fixture["totals"] for fixture in league.rounds()[0]] == [[101, 1], [101, 2], [101, 3]]
    assert "Somebody entered this meanwhile: 101 : 2" in answer.text
    assert (
        desk.post(
            url(league, "rounds/1"), as_loaded(answer) | typed(second, reason="Mine is right")
        ).status_code
        == 302
    )
    assert league.rounds()[0][1]["totals"] == [5, 101]


def test_postponing_then_playing_and_a_forfeit_put_right(club, desk):
    league = club.league("swiss", "ABC")
    fixture, bye = league.pair(1)

    def save(**values):
        answer = desk.post(
            url(league, "rounds/1"),
            as_loaded(desk.get(url(league, "rounds/1"))) | typed(fixture, **values),
        )
        return answer.text or league.rounds()[0][0]["outcome"]

    assert save(state="postponed") == "postponed"
    assert "Enter a whole number" in save(total0="1o1", total1=3)
    assert save(total0=101, total1=3) == "played"
    assert "Give a reason" in save(absent1="on")
    assert save(absent1="on", reason="Never came") == "forfeit"
    assert "marked as absent" in save(total0=101, total1=3, reason="Came late")
    assert league.rounds()[0][1] == bye


def test_settings_in_plain_words(club, olga, desk):
    page = as_loaded(desk.get("/admin/leagues/league/add/"))
    chosen = {
        "name": "Pairs",
        "rules.teams": "True",
        "win": "1",
        "draw": "0.5",
        "tiebreak0": "wins",
        "tiebreak2": "scored",
        "legs": "2",
    }
    assert desk.post("/admin/leagues/league/add/", page | chosen).status_code == 302
    (league,) = olga.all("/leagues/")
    assert (league["points"], league["tiebreaks"], league["legs"]) == (
        {"win": 1, "draw": 0.5, "loss": 0},
        ["wins", "scored"],
        2,
    )
    path = f"/admin/leagues/league/{league['id']}/"
    assert desk.post(f"{path}settings/", as_loaded(desk.get(f"{path}settings/"))).status_code == 302
    assert olga.all("/leagues/") == [league]
    desk.post(f"{path}entries/", {"names": "A & B", "half0": club.add("C"), "half1": club.add("D")})
    assert [entry["name"] for entry in olga.all(f"/leagues/{league['id']}/entries/")] == [
        "C & D",
        "A & B",
    ]
    desk.post(f"{path}rounds/1/pair/")
    assert desk.post(f"{path}settings/", {"name": "Renamed", "legs": "1"}).status_code == 302
    assert olga.all("/leagues/") == [{**league, "name": "Renamed"}]


def test_pasted_names_are_all_or_nothing_and_never_guessed(club, olga, desk):
    club.add("Иван"), club.add("Иван"), club.add("Семён")
    league = club.league("swiss")
    assert (
        "Several members are called"
        in desk.post(url(league, "entries"), {"names": "New\nиван"}).text
    )
    assert (
        "on the list already"
        in desk.post("/admin/players/club/riverside/members/", {"names": "New\nсемен"}).text
    )
    desk.post(url(league, "entries"), {"names": " семен \n\nNew"})
    assert (len(olga.all(club.members)), league.table("name")) == (4, [("Семён",), ("New",)])


def test_seeds_pairing_by_hand_undoing_withdrawing_and_reopening(club, desk):
    league = club.league("swiss", "ABCDE")
    a, b, c, d, e = league.entries.values()
    desk.post(url(league, f"entries/{e}/remove"))
    desk.post(url(league, "seeds"), {a: 9, b: 2, c: 3, d: 4})
    for _ in range(2):
        desk.post(url(league, "rounds/1/pair"))
    assert list(map(who_plays, league.rounds())) == ["BD CA"]
    desk.post(url(league, "rounds/1/undo"), {"reason": "Too early"})
    assert "Table 2 has 1" in desk.post(url(league, "rounds/1/by-hand"), {a: 1, b: 1, c: 2}).text
    desk.post(url(league, "rounds/1/by-hand"), {a: 1, b: 1, c: "bye"})
    assert "no result yet" in desk.post(url(league, "close")).text
    desk.post(url(league, f"entries/{a}/withdraw"), {"reason": "Moved away"})
    desk.post(url(league, "close"))
    assert League.objects.get().status == "closed"
    desk.post(url(league, "reopen"), {"reason": "Late card"})
    history = desk.get(url(league, "history")).text
    assert [
        words
        for words in ("Too early", "by hand", "Withdrew A", "Late card", "Removed the entry of E")
        if words not in history
    ] == []


def test_a_superuser_makes_a_club_which_keeps_an_organiser(admin, anna):
    form = {"name": "Hill", "slug": "Hill", "time_zone": "Europe/Berlin"}
    assert (
        admin.post("/admin/players/club/add/", {**form, "organisers": [anna.id]}).status_code == 302
    )
    assert admin.post("/admin/players/club/hill/settings/", form).status_code == 200
    assert anna.get("/clubs/hill/")["organisers"] == [anna.id]


def test_an_organiser_s_sheet_belongs_to_the_club(club, olga, desk):
    form = {
        "key": "k",
        "rules.preset": "standard",
        "seats.0.player": club.add("A"),
        "seats.1.player": club.add("B"),
    }
    assert desk.post("/admin/games/match/add/", form, follow=True).status_code == 200
    assert [(match["club"], match["rated"]) for match in olga.all("/matches/")] == [
        ("riverside", True)
    ]


def test_names_stay_text(club, desk):
    league = club.league("swiss", ["<b>Ann</b>", "B"], name="<b>Spring</b>")
    league.first_wins(league.pair(1))
    pages = [
        url(league, page)
        for page in (
            "change",
            "history",
            "entries",
            "rounds/1",
            "rounds/2/pair",
            f"entries/{league.entries['<b>Ann</b>']}/withdraw",
        )
    ]
    for page in ["/admin/", "/admin/players/club/riverside/change/", *pages]:
        html = desk.get(page).text
        assert ("&lt;b&gt;" in html, "<b>" in html) == (True, False), page


def test_totals_never_land_on_a_table_that_has_changed(club, desk):
    league = club.league("tables", "ABCD")
    (table,) = league.pair(1)
    page = as_loaded(desk.get(url(league, "rounds/1"))) | typed(
        table, total0=10, total1=101, total2=60, total3=30
    )
    league.withdraw("A")
    answer = desk.post(url(league, "rounds/1"), page)
    assert "not saved: 10 : 101 : 60 : 30" in answer.text
    desk.post(url(league, "rounds/1"), as_loaded(answer))
    assert league.rounds()[0][0]["outcome"] == "pending"


def test_a_leaver_s_lone_forfeit_is_left_alone(club, desk):
    league = club.league("knockout", "ABCD")
    won, void = league.pair(1)
    league.report(won, totals=[101, 0]), league.report(void, "void"), league.withdraw("A")
    final = league.pair(2)
    assert (
        desk.post(url(league, "rounds/2"), as_loaded(desk.get(url(league, "rounds/2")))).status_code
        == 302
    )
    assert league.rounds()[1] == final


def test_input_that_came_too_late_is_not_called_saved(club, desk):
    league = club.league("swiss", "AB")
    settings = as_loaded(desk.get(url(league, "settings")))
    league.pair(1)
    assert "only the league" in desk.post(url(league, "settings"), settings | {"win": 3}).text
    assert "paired already" in desk.post(url(league, "rounds/1/pair"), follow=True).text
