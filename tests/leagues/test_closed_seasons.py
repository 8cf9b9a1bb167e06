"""What a closed season shows never changes, except by a correction to it."""

from tests.support.forms import Page, league_page
from tests.support.moderation import suspend
from tests.support.people import PASSWORD
from tests.support.teams import Teams, confirm, send

PARTS = "", "standings/", "entries/", "rounds/", "adjustments/"


def on_show(league, client, *more):
    """Returns what the API, the public pages and the club's honours say of the league."""
    shown = {part: league.organiser.get(league.path + part) for part in PARTS}
    shown |= {f"page {page}": client.get(league.path + page).text for page in ("", "embed/", *more)}
    assert "Spring" in shown["page "]
    return shown | {"honours": league.organiser.get("/clubs/riverside/honours/")}


def merge(club, one, into):
    return "POST", f"{club.members}{one}/merge/", {"into": into}


def players_in(league):
    return [entry["players"][0] for entry in league.organiser.all(f"{league.path}entries/")]


def test_singles_outlast_all_that_happens_to_their_players(club, olga, anna, boris, client):
    league = club.league("round_robin", [anna, boris, "Ivan", "Ivan"])
    league.pair(1), league.first_wins([f for round in league.rounds() for f in round])
    league.do("POST", "close/")
    *_, first, second = players_in(league)
    shown = on_show(league, client)
    assert "Ivan (#" in shown["page "]
    for step in (
        lambda: olga.expect(204, "DELETE", f"{club.members}{first}/"),
        lambda: anna.expect(204, "DELETE", f"{club.members}{anna.id}/"),
        lambda: suspend(boris),
        lambda: olga.expect(200, "PATCH", "/clubs/riverside/", {"time_zone": "Asia/Tokyo"}),
        lambda: olga.expect(200, *merge(club, club.add("Vanya"), second)),
    ):
        step()
        assert on_show(league, client) == shown


def test_teams_outlast_the_next_season(club, desk, olga, anna, boris, client):
    teams = Teams(club, captains={"A": anna, "B": boris}, venues={"A": "The Crown"})
    league, squad = teams.league, teams.squads["A"]
    (fixture,) = league.pair(1)
    confirm(boris, send(anna, fixture, teams.card(fixture, 0, 1, 0)))
    league.do("POST", "close/")
    pages = "averages/", *(f"teams/{entry}/" for entry in league.entries.values())
    shown = on_show(league, client, *pages), teams.averages()
    later = Teams(club, names="")
    for name, players in ("Crown", squad[:1]), ("B", [*teams.squads["B"], *squad[1:]]):
        later.league.do("POST", "entries/", {"name": name, "players": players}, 201)
    olga.expect(204, "DELETE", f"{club.members}{squad[1]}/")
    suspend(boris)
    assert (on_show(league, client, *pages), teams.averages()) == shown

    def captains():
        return [entry["captain"] for entry in olga.all(f"{league.path}entries/")]

    anna.expect(204, "POST", "/me/delete/", {"password": PASSWORD})
    after = on_show(league, client, *pages)
    assert "Anna" not in str(after)
    assert (after["standings/"], captains()) == (shown[0]["standings/"], [anna.id, boris.id])
    league_page(desk, league, "reopen").save(reason="A slip")
    assert captains() == [None, boris.id]


def test_two_of_its_rows_are_merged_only_after_reopening(club, desk, olga, anna, client):
    league = club.league("swiss", [anna, "Boris"])
    league.first_wins(league.pair(1))
    league.withdraw("Anna"), league.enter("Ann")
    league.first_wins(league.pair(2))
    league.do("POST", "close/")
    shown, ann = on_show(league, client), players_in(league)[2]
    code = olga.expect(201, "POST", f"{club.members}{ann}/claim-code/")["code"]
    assert anna.refused("POST", "/me/claims/", {"code": code}) == "409 cannot_merge"
    assert "must reopen it" in olga.send(*merge(club, ann, anna.id)).text
    assert on_show(league, client) == shown
    league_page(desk, league, "reopen").save(reason="A slip")
    anna.expect(200, "POST", "/me/claims/", {"code": code})
    assert len(league.table()) == 2


def test_a_series_that_is_over_keeps_its_table(club, desk, olga):
    series = club.competition({"kind": "series", "points": [3, 1]})
    ann, anna, boris = map(club.add, ("Ann", "Anna", "Boris"))
    for player in ann, anna:
        event = club.league("round_robin", competition=series.id)
        for one in player, boris:
            event.do("POST", "entries/", {"players": [one]}, 201)
        event.first_wins(event.pair(1))
        event.do("POST", "close/")
    settings = f"/admin/leagues/competition/{series.id}/settings/"
    Page(desk, settings).save(is_finished="on")
    table, plan = olga.get(f"{series.path}standings/"), {"kind": "series", "points": [3, 2]}
    assert olga.refused("PATCH", series.path, {"plan": plan}) == "409 round_begun"
    assert "Winter 2027, which is over" in olga.send(*merge(club, ann, anna)).text
    assert olga.get(f"{series.path}standings/") == table
    Page(desk, settings).save(is_finished="")
    olga.expect(200, "PATCH", series.path, {"plan": plan})
    olga.expect(200, *merge(club, ann, anna))
