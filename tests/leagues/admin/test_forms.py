"""A league's settings and steps."""

import pytest

from leagues.models import League
from tests.support.clubs import who_plays
from tests.support.forms import Page, club_page, league_page, logged_in, row

NEW = "/admin/leagues/league/add/"


def test_settings_in_plain_words(club, olga, desk):
    chosen = {"name": "Pairs", "rules.teams": "True", "win": "1", "draw": "0.5", "legs": "2"}
    assert "Fixed pairs" in Page(desk, NEW).text.partition("Change single rules")[0]
    Page(desk, NEW).save(chosen, tiebreak0="wins", tiebreak2="scored")
    (league,) = olga.all("/leagues/")
    assert (league["points"], league["tiebreaks"], league["legs"]) == (
        {"win": 1, "draw": 0.5, "loss": 0, "per_board": 0},
        ["wins", "scored"],
        2,
    )
    path = f"/admin/leagues/league/{league['id']}/"
    assert Page(desk, f"{path}settings/").save().messages == ["Nothing was changed."]
    assert olga.all("/leagues/") == [league]
    halves = {"half0": club.add("C"), "half1": club.add("D")}
    Page(desk, f"{path}entries/").save(halves, names="A & B")
    names = [entry["name"] for entry in olga.all(f"/leagues/{league['id']}/entries/")]
    assert names == ["C & D", "A & B"]
    Page(desk, f"{path}rounds/1/pair/").save()
    Page(desk, f"{path}settings/").save(name="Renamed")
    assert olga.all("/leagues/") == [{**league, "name": "Renamed"}]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"format": "knockout", "legs": "2"}, "Only “Round robin” has this choice"),
        ({"format": "swiss", "withdrawal": "strike_under_half"}, "Only “Round robin”"),
        ({"table_size": "3"}, "Only “Tables of three or four”"),
        ({"tiebreak0": "none", "tiebreak1": "wins"}, "Choose the first tie-break"),
        ({"walkover_won": "101"}, "Give both"),
    ],
)
def test_a_setting_that_would_be_ignored_is_an_error(desk, typed, words):
    assert words in Page(desk, NEW).send(typed, name="Cup").text
    assert not League.objects.exists()


def test_two_people_change_different_settings_and_then_the_same(club, olga, desk, admin):
    league = club.league("swiss")
    mine, theirs = (league_page(browser, league, "settings") for browser in (desk, admin))
    theirs.save({"rules.target": 61}, win=3)
    assert mine.save({"rules.ends": 1}, name="Autumn").messages == [
        "Changed the league's settings. League name: Spring → Autumn; "
        "Open ends: Both ends → One end only"
    ]
    now = olga.get(league.path)
    assert (now["points"]["win"], now["rules"]["target"], now["rules"]["ends"]) == (3, 61, 1)
    clash = mine.send(win=4, draw=2)
    assert "meanwhile to “3”, and you have “4”" in clash.text
    assert olga.get(league.path) == now
    clash.save()
    assert olga.get(league.path) == {
        **now,
        "points": {"win": 4, "draw": 2, "loss": 0, "per_board": 0},
    }
    assert "3 / 1 / 0 → 4 / 2 / 0" in league_page(desk, league, "history").text


def test_two_people_change_the_seeds(club, desk, admin):
    league = club.league("swiss", "ABCD")
    a, b, c, d = league.entries.values()
    mine, theirs = (league_page(browser, league, "seeds") for browser in (desk, admin))
    theirs.save({b: 1})
    assert "Somebody changed this meanwhile" in mine.send(by="rating").text
    assert "changed some numbers too" in mine.send({c: 7}, by="lot").text
    assert mine.save({d: 3}).messages == ["Changed the seeds. D: 4 → 3; C: 3 → 4"]
    assert [row["entry"] for row in league.table()] == [b, a, d, c]


def test_pairing_by_hand_undoing_withdrawing_and_reopening(club, desk):
    league = club.league("swiss", "ABCDE")
    a, b, c, _d, e = league.entries.values()

    def page(name):
        return league_page(desk, league, name)

    page(f"entries/{e}/remove").save()
    page("seeds").save({a: 9})
    page("rounds/1/pair").save()
    assert list(map(who_plays, league.rounds())) == ["BD CA"]
    page("rounds/1/undo").save(reason="Too early")
    assert "Table 2 has 1" in page("rounds/1/by-hand").send({a: 1, b: 1, c: 2}).text
    assert "nobody is at table 1" in page("rounds/1/by-hand").send({a: 2, b: 2}).text
    page("rounds/1/by-hand").save({a: 1, b: 1, c: "Bye"})
    assert "no result yet" in page("close").text
    withdrawing = page(f"entries/{a}/withdraw")
    assert "Round 1, B (#2) – A (#1) → forfeit" in withdrawing.text
    withdrawing.save(reason="Moved away")
    page("close").save()
    assert League.objects.get().status == "closed"
    page("reopen").save(reason="Late card")
    history = page("history").text
    told = ("Too early", "by hand", "Withdrew A", "Late card", "Removed the entry of E")
    assert [words for words in told if words not in history] == []


def test_a_stale_undo_leaves_a_newer_pairing(club, olga, desk):
    league = club.league("swiss", "AB")
    league.pair(1)
    stale = league_page(desk, league, "rounds/1/undo")
    olga.expect(204, "DELETE", f"{league.path}rounds/1/")
    newer = league.pair(1)
    assert "Somebody changed this meanwhile" in stale.send(reason="Too soon").text
    assert league.rounds() == [newer]


def test_a_knockout_is_not_closed_early_by_accident(club, desk):
    league = club.league("knockout", "ABCDEFGH")
    league.first_wins(league.pair(1))
    page = league_page(desk, league, "close")
    assert "It still has rounds to play. Nobody has won its final" in page.text
    assert "Tick this if you mean it" in page.send().text
    assert page.save(early="on").messages == ["Closed the league"]


def test_a_deleted_league_can_be_restored(club, olga, desk):
    league = club.league("swiss", "ABC", points={"win": 3})
    before = olga.get(league.path), league.table("name")
    league.pair(1)
    assert "Deleted leagues Spring" in league_page(desk, league, "delete").save().text
    assert olga.all("/leagues/") == []
    club_page(desk, f"leagues/{league.id}/restore").save()
    assert (olga.get(league.path), league.table("name")) == before
    assert "Deleted leagues" not in club_page(desk, "leagues").text


def test_whoever_was_away_stays_marked_that_day(club, desk, time_machine):
    time_machine.move_to("2027-01-05 18:00Z")
    desk = logged_in("olga")
    league = club.league("swiss", "ABCDEF")
    a, b, c, *_ = league.entries.values()
    league_page(desk, league, "rounds/1/pair").save({a: "absent", b: "excused"})
    first, second = league.rounds()[0][:2]
    league.report(first, "forfeit", absent=[c]), league.first_wins([second])
    late = league.enter("Late")["id"]

    def marks():
        page = league_page(desk, league, "rounds/2/pair")
        return [page.value(entry) for entry in (a, b, c, late)]

    assert marks() == ["absent", "excused", "absent", "here"]
    time_machine.move_to("2027-01-06 18:00Z")
    assert marks() == ["here"] * 4


def test_a_superuser_makes_a_club_which_keeps_an_organiser(admin, anna):
    new = Page(admin, "/admin/players/club/add/")
    new.save(name="Hill", slug="Hill", time_zone="Europe/Berlin", organisers=anna.id)
    assert not club_page(admin, "settings", "hill").send(organisers=[]).moved
    assert anna.get("/clubs/hill/")["organisers"] == [anna.id]


def test_an_organiser_s_sheet_belongs_to_the_club(club, olga, desk):
    seats = {"seats.0.player": club.add("A"), "seats.1.player": club.add("B")}
    Page(desk, "/admin/games/match/add/").save(seats)
    matches = olga.all("/matches/")
    assert [(match["club"], match["rated"]) for match in matches] == [("riverside", True)]


def test_names_stay_text(club, desk):
    league = club.league("swiss", ["<b>Ann</b>", "B"], name="<b>Spring</b>")
    (fixture,) = league.pair(1)
    withdraw = f"entries/{league.entries['<b>Ann</b>']}/withdraw"
    pages = [league_page(desk, league, name) for name in (withdraw, "rounds/1/undo")]
    league_page(desk, league, "rounds/1").save(row(fixture, total0=101, total1=0))
    names = ("change", "table", "history", "entries", "rounds/1", "rounds/2/pair", "close")
    pages += [league_page(desk, league, name) for name in names]
    pages += [Page(desk, "/admin/"), club_page(desk, "change"), club_page(desk, "leagues")]
    pages += [Page(desk, league.path), club_page(desk, "members").send(names="<b>Ann</b>")]
    for page in pages:
        assert ("&lt;b&gt;" in page.html, "<b>" in page.html) == (True, False), page.path


def test_input_that_came_too_late_is_not_called_saved(club, desk):
    league = club.league("swiss", "AB")
    settings, pairing = (league_page(desk, league, name) for name in ("settings", "rounds/1/pair"))
    league.pair(1)
    assert "played and scored cannot change" in settings.send(win=3).text
    assert "paired already" in pairing.send().text


def test_a_long_history_is_paged(club, olga, desk, monkeypatch):
    monkeypatch.setattr("leagues.admin.history.LINES_A_PAGE", 2)
    league = club.league("swiss", "AB")
    first = league_page(desk, league, "history")
    assert ("Entered B" in first.text, "Created" in first.text) == (True, False)
    assert "?page=2" in first.html
    assert "Created the league" in Page(desk, f"{first.path}?page=2").text


def test_a_pair_reads_as_a_pair_everywhere(club, desk):
    league = club.league("round_robin", rules={"teams": True})
    league.enter("Anna", "Boris"), league.enter("Clara", "Dmitri")
    league.first_wins(league.pair(1))
    assert "Anna (#1) & Boris (#2)" in league_page(desk, league, "table").text
    assert "Anna & Boris" in Page(desk, f"/leagues/{league.id}/").text
    assert "Anna & Boris – Clara & Dmitri" in league_page(desk, league, "history").text


def test_a_first_name_alone_is_asked_about(club, desk):
    club.add("Anna Smith")
    answer = league_page(desk, club.league("swiss"), "entries").send(names="Anna")
    assert "Anna Smith (#1), who is a member already" in answer.text


def test_an_undone_pairing_keeps_who_is_away(club, desk):
    league = club.league("swiss", "ABCD")
    away = league.entries["C"], league.entries["D"]
    league_page(desk, league, "rounds/1/pair").save({away[0]: "absent", away[1]: "excused"})
    league_page(desk, league, "rounds/1/undo").save(reason="Too soon")
    again = league_page(desk, league, "rounds/1/pair")
    assert [again.value(entry) for entry in away] == ["absent", "excused"]
    assert "Away: C, D" in league_page(desk, league, "history").text


def test_closing_too_soon_leads_to_the_missing_result(club, desk):
    league = club.league("knockout", "AB")
    league.pair(1)
    assert f'{league.id}/rounds/1/">Enter the results' in league_page(desk, league, "close").html
