import re
from collections import Counter

import pytest
from django.core.management import call_command

from tests.support.clubs import Competition
from tests.support.forms import Page, club_page, league_page
from tests.support.people import PASSWORD
from tests.support.statements import count_statements
from tests.support.teams import BOARDS, Teams, send

pytestmark = pytest.mark.both_databases
WIN, LOSS = [101, 40], [40, 101]


@pytest.mark.parametrize(
    ("settings", "refusal"),
    [
        ({"boards": [1] * 25}, "400 max_length boards"),
        ({"boards": [1, 3]}, "400 invalid_choice boards.1"),
        ({"boards": [1], "format": "tables"}, "400 invalid boards"),
        ({"boards": [1], "best_of": 3}, "400 invalid best_of"),
        ({"best_of": 4}, "400 invalid_choice best_of"),
        ({"boards": [1], "signup": "anyone"}, "400 invalid signup"),
        ({"boards": [2], "rules": {"teams": True}}, "400 invalid rules.teams"),
        ({"boards": [2], "rules": {"hand_size": 10}}, "400 invalid rules.hand_size"),
        ({"boards": [1], "walkover_totals": [101, 50]}, "400 invalid walkover_totals"),
        ({"points": {"per_board": 1}}, "400 invalid points.per_board"),
    ],
)
def test_settings_that_cannot_be(club, olga, settings, refusal):
    body = {"club": club.slug, "name": "x", "format": "swiss", **settings}
    assert olga.refused("POST", "/leagues/", body) == refusal


def test_entering_a_team(club, olga):
    teams, free = Teams(club, venues={"A": "The  Anchor"}), club.add("Free")
    first = olga.all(f"{teams.path}entries/")[0]
    assert (first["name"], first["names"], first["venue"]) == (
        "A",
        ["A1", "A2", "A3"],
        "The Anchor",
    )
    for body, refusal in [
        ({"players": [free]}, "400 required name"),
        ({"name": "a", "players": [free]}, "409 already_entered"),
        ({"name": "C", "players": [first["captain"]]}, "409 already_entered"),
        ({"name": "C", "players": [free, free]}, "400 invalid players"),
        ({"name": "C", "players": [olga.id]}, "400 not_a_member players"),
        ({"name": "C", "players": [], "captain": free}, "400 invalid captain"),
    ]:
        assert olga.refused("POST", f"{teams.path}entries/", body) == refusal
    assert olga.refused("PATCH", teams.path, {"boards": None}) == "400 invalid boards"
    singles = f"{club.league('swiss').path}entries/"
    assert olga.refused("POST", singles, {"name": "C", "players": [free]}) == "400 invalid name"
    assert olga.refused("POST", singles, {"players": []}) == "400 min_length players"


def test_a_player_changes_squads_and_past_boards_keep_them(club, olga):
    teams = Teams(club, legs=2)
    teams.league.pair(1)
    (first,), (second,) = teams.league.rounds()
    card = teams.card(first, WIN, WIN, WIN)
    first = send(olga, first, card)
    mover, *rest = teams.squads["A"]
    joined = [mover, *teams.squads["B"]]
    assert olga.refused("PATCH", teams.entry("B"), {"players": joined}) == "409 already_entered"
    assert teams.change("A", players=rest)["captain"] is None
    teams.change("B", players=joined, captain=mover)

    card[1]["totals"] = LOSS
    assert send(olga, first, card, reason="Misread")["boards"][0]["players"][0] == [mover]
    teams.squads = {"A": rest, "B": joined}
    send(olga, second, teams.card(second, 0, 1, 1))
    row = olga.get(f"{teams.path}players/")["rows"][0]
    assert (row["player"], row["entry"]) == (mover, teams.league.entries["B"])
    assert (row["played"], row["won"]) == (4, 3)


def homes_shared(teams):
    counts = [Counter(f["venue"].lower() for f in round) for round in teams.league.rounds()]
    return sum(count > 1 for round in counts for venue, count in round.items() if venue)


def test_teams_that_share_a_pub_are_never_both_at_home(club, desk):
    pubs = {"A": "Lion", "B": "lion", "C": "Ship", "G": "Ship", "D": "Plough"}
    teams = Teams(club, "ABCDEFG", venues=pubs, legs=2)
    teams.league.pair(1)
    teams.enter("H", venue="Plough")
    fixtures = [fixture for round in teams.league.rounds() for fixture in round]
    assert len({tuple(fixture["names"]) for fixture in fixtures}) == len(fixtures) == 56
    assert all(f["venue"] == (pubs | {"H": "Plough"}).get(f["names"][0], "") for f in fixtures)
    assert homes_shared(teams) == 0
    assert "More than one fixture" not in league_page(desk, teams.league, "rounds").text

    teams.change("E", venue="Lion")
    page = league_page(desk, teams.league, "rounds")
    assert len(page.answer.context["parts"][0]["clashes"]) == homes_shared(teams) > 0
    assert "More than one fixture at a venue" in page.text


def test_a_new_venue_is_for_what_is_still_to_be_played(club):
    teams = Teams(club, "ABC", venues={"A": "Lion"}, legs=2)
    teams.league.pair(1)

    def at_home():
        return [f for (f,) in teams.league.rounds() if f["names"][0] == "A"]

    teams.league.report(at_home()[0], totals=[2, 1])
    teams.change("A", venue="Ship")
    assert [fixture["venue"] for fixture in at_home()] == ["Lion", "Ship"]


def test_points_for_boards_walkovers_and_penalties(club, olga):
    teams = Teams(club, "ABC", points={"per_board": 0.5})
    league = teams.league
    assert league.created["walkover_totals"] == [3, 0]
    league.pair(1)
    by_names = {"".join(sorted(f["names"])): f for (f,) in league.rounds()}
    path = f"/fixtures/{by_names['AB']['id']}/result/"
    too_many = {"outcome": "played", "totals": [3, 1]}
    assert olga.refused("PUT", path, too_many) == "400 impossible_score totals"
    bare = league.report(by_names["AB"], totals=[2, 1])
    assert (bare["match"], bare["card"], bare["boards"], bare["places"]) == (None, None, [], [1, 2])
    league.report(by_names["AC"], "forfeit", absent=[league.entries["C"]])
    league.do(
        "POST", "adjustments/", {"entry": league.entries["B"], "points": -3, "reason": "x"}, 201
    )
    assert league.table("name", "points", "scored") == [("A", 6.5, 5), ("C", 0, 0), ("B", -2.5, 1)]
    assert olga.all("/matches/") == []


def test_a_table_takes_as_many_statements_for_12_teams_as_for_4(club, olga):
    counts = []
    for size in (4, 12):
        league = club.league("round_robin", boards=[1] * 6 + [2] * 3)
        squads = {f"T{n}": [club.add(f"P{n}.{k}") for k in range(6)] for n in range(size)}
        for name, squad in squads.items():
            league.do("POST", "entries/", {"name": name, "players": squad}, 201)
        for fixture in league.pair(1):
            seats = [[n] for n in range(6)] + [[0, 1], [2, 3], [4, 5]]
            card = [
                {"players": [[squads[t][n] for n in at] for t in fixture["names"]], "totals": WIN}
                for at in seats
            ]
            send(olga, fixture, card)
        assert league.table("scored")[0] == (9,)
        reads = ("standings", "players", "entries", "rounds/1")
        counts.append([count_statements(lambda p=f"{league.path}{r}/": olga.get(p)) for r in reads])
    assert counts[0] == counts[1]


def test_divisions_and_cups_carry_teams(club, olga):
    def team(name):
        captain = club.add(f"{name}1")
        return {"name": name, "players": [captain], "captain": captain, "venue": f"Pub {name}"}

    for plan, after in [
        ({"kind": "divisions", "count": 2, "move": 1}, ["AC", "BD"]),
        ({"kind": "groups", "count": 2, "advance": 1}, ["AD", "BC", "AB"]),
    ]:
        body = {"club": club.slug, "name": plan["kind"], "plan": plan}
        body |= {
            "league": {"format": "round_robin", "boards": BOARDS},
            "entries": [*map(team, "ABCD")],
        }
        made = Competition(club, olga.expect(201, "POST", "/competitions/", body))
        olga.expect(201, "POST", f"{made.path}rounds/", {"number": 1})
        for league in made.leagues:
            league.report(league.rounds()[0][0], totals=[2, 1])
        following = made.advance()
        assert following.names() == after
        last = following.leagues[-1]
        assert olga.get(last.path)["boards"] == BOARDS
        entry = olga.all(f"{last.path}entries/")[0]
        assert (entry["names"], entry["venue"]) == ([f"{entry['name']}1"], f"Pub {entry['name']}")
        assert entry["captain"] == entry["players"][0]


def test_next_season_and_a_restored_league_keep_their_squads(club, olga, desk):
    teams = Teams(club, venues={"A": "Lion"})
    olga.expect(204, "DELETE", f"{club.members}{teams.squads['A'][0]}/")
    olga.expect(204, "DELETE", teams.path)
    club_page(desk, f"leagues/{teams.league.id}/restore").save()
    copied = league_page(desk, teams.league, "copy").save(name="Next").path.split("/")[4]
    for path in (teams.path, f"/leagues/{copied}/"):
        found = [
            (e["name"], e["names"], bool(e["captain"]), e["venue"])
            for e in olga.all(f"{path}entries/")
        ]
        assert found == [("A", ["A2", "A3"], False, "Lion"), ("B", ["B1", "B2", "B3"], True, "")]


def test_a_member_who_leaves_the_club_does_not_take_the_team_along(club, olga, desk):
    teams = Teams(club)
    club_page(desk, f"members/{teams.squads['A'][1]}/leave").save()
    first = olga.all(f"{teams.path}entries/")[0]
    assert (first["withdrawn"], first["names"]) == (False, ["A1", "A3"])


def test_a_claim_a_merge_and_a_deletion_carry_squads_and_boards(club, olga, anna, desk):
    teams = Teams(club)
    (fixture,) = teams.league.pair(1)
    send(olga, fixture, teams.card(fixture, WIN, 1, WIN))
    (a1, a2, a3), (b1, _b2, b3) = teams.squads.values()

    def merge(player, into):
        return olga.send("POST", f"{club.members}{player}/merge/", {"into": into})

    assert "different squads" in merge(a3, b3).text
    assert merge(b3, b1).status_code == 200
    code = olga.expect(201, "POST", f"{club.members}{a1}/claim-code/")["code"]
    anna.expect(200, "POST", "/me/claims/", {"code": code})
    now = olga.get(f"/fixtures/{fixture['id']}/")
    assert (now["captains"], len(now["players"][1])) == ([anna.id, b1], 2)
    assert now["boards"][2]["players"][0] == [anna.id, a2]
    assert len(anna.get("/me/export/")["boards"]) == 2

    table = teams.league.table()
    anna.expect(204, "POST", "/me/delete/", {"password": PASSWORD})
    now = olga.get(f"/fixtures/{fixture['id']}/")
    assert (now["captains"][0], now["boards"][0]["names"][0]) == (None, ["Deleted player"])
    assert (teams.league.table(), teams.averages()[0]) == (table, ("Deleted player", 2, 2))
    assert "Anna" not in Page(desk, f"/admin/leagues/league/{teams.league.id}/history/").text
    call_command("check_ratings")


def test_two_who_sat_at_singles_on_one_card_are_two_people(club, olga):
    teams = Teams(club, boards=[1, 1])
    (fixture,) = teams.league.pair(1)
    send(olga, fixture, teams.card(fixture, 0, 1))
    one, other, _rest = teams.squads["A"]
    assert (
        olga.refused("POST", f"{club.members}{one}/merge/", {"into": other}) == "409 cannot_merge"
    )


def test_namesakes_in_a_squad_are_told_apart(club, olga):
    teams = Teams(club)
    son = olga.expect(201, "POST", club.members, {"name": "A1", "number": 70})["player"]
    names = teams.change("A", players=[*teams.squads["A"], son])["names"]
    assert [re.sub(r"#\d\)", "#n)", name) for name in names] == ["A1 (#n)", "A2", "A3", "A1 (#70)"]
    teams.league.pair(1)
    teams.squads["A"][0] = son
    ((fixture,),) = teams.league.rounds()
    boards = send(olga, fixture, teams.card(fixture, 0, 0, 0))["boards"]
    assert boards[2]["names"] == [["A1 (#70)", "A2"], ["B1", "B2"]]
