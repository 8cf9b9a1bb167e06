from itertools import chain
from random import Random

import pytest

from games.queries.audit import differences
from tests.support.clubs import result_of, who_plays
from tests.support.statements import count_statements


def test_defaults_follow_the_format_until_round_one(club, olga):
    league = club.league("tables", "AB", rules={"target": 61})
    assert (
        league.created.items()
        >= {
            "points": {"win": 6, "draw": 3, "loss": 0, "per_board": 0},
            "walkover_totals": [61, 30],
            "tiebreaks": ["wins", "scored"],
            "rated": True,
            "status": "open",
        }.items()
    )
    assert olga.expect(200, "PATCH", league.path, {"format": "swiss"})["tiebreaks"][0] == "buchholz"
    league.pair(1)
    assert olga.refused("PATCH", league.path, {"legs": 2}) == "409 round_begun"
    assert (
        olga.expect(200, "PATCH", league.path, {"name": "Autumn", "format": "swiss"})["name"]
        == "Autumn"
    )
    assert len(olga.all("/leagues/", club="riverside", status="open")) == 1 + len(
        olga.all("/leagues/", status="closed")
    )


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"format": "tables", "rules": {"hand_size": 8}}, "invalid rules.hand_size"),
        ({"rules": {"target": 20}, "rated": True}, "cannot_be_rated rated"),
        ({"points": {"win": 0}}, "invalid points"),
        ({"points": {"win": 2.3}}, "invalid points.win"),
        ({"tiebreaks": ["wins", "wins"]}, "invalid tiebreaks"),
        ({"club": "hill"}, "unknown_club club"),
    ],
)
def test_bad_settings(club, olga, settings, expected):
    assert (
        olga.refused(
            "POST", "/leagues/", {"club": "riverside", "name": "X", "format": "swiss", **settings}
        )
        == f"400 {expected}"
    )


def test_who_can_be_entered(club, olga, anna):
    league = club.league("knockout", "A")
    path, entered = f"{league.path}entries/", league.enter("B")["players"]
    assert olga.refused("POST", path, {"players": entered}) == "409 already_entered"
    assert olga.refused("POST", path, {"players": [anna.id]}) == "400 not_a_member players"
    league.pair(1)
    assert olga.refused("POST", path, {"players": [club.add("C")]}) == "409 round_begun"


def test_a_round_robin_with_a_latecomer_and_a_leaver(club, olga):
    league = club.league("round_robin", "ABC")
    done = league.first_wins(league.pair(1))
    league.enter("D")
    assert [
        who_plays(r).replace("AD", "DA").replace("BD", "DB").replace("CD", "DC")
        for r in league.rounds()
    ] == ["BC DA", "AB DC", "CA DB"]
    assert league.rounds()[0][:1] == done
    league.withdraw("B")
    assert olga.refused("POST", f"{league.path}close/") == "409 fixtures_unsettled"
    league.first_wins(chain(*league.rounds()))
    assert ("B", 3, 2, True) in league.table("name", "played", "points", "withdrawn")
    assert olga.expect(200, "POST", f"{league.path}close/")["status"] == "closed"
    assert (
        olga.refused("PUT", result_of(done[0]), {"outcome": "void", "reason": "x"})
        == "409 league_closed"
    )


def test_a_swiss_evening(club, olga):
    league = club.league("swiss", "ABCDEFG")
    rounds, away = (
        f"{league.path}rounds/",
        {"excused": [league.entries["F"]], "absent": [league.entries["G"]]},
    )
    fixtures = league.pair(1, date="2027-01-05", **away)
    assert [(who_plays([f]), f["outcome"], f["totals"]) for f in fixtures] == [
        ("AC", "pending", None),
        ("BD", "pending", None),
        ("E", "bye", [101]),
        ("F", "excused", None),
    ]
    assert olga.expect(200, "POST", rounds, {"number": 1})["fixtures"] == fixtures
    assert olga.refused("POST", rounds, {"number": 3}) == "409 wrong_round_number"
    league.report(fixtures[0], "forfeit", absent=[league.entries["A"]])
    assert (
        "B (#2) – D (#4)" in olga.expect(409, "POST", rounds, {"number": 2})["errors"][0]["detail"]
    )
    league.report(fixtures[1], "postponed")
    assert league.table("name", "played", "points", "scored", "conceded")[:3] == [
        ("E", 1, 2, 101, 50),
        ("C", 1, 2, 101, 50),
        ("F", 1, 1, 0, 0),
    ]
    second = who_plays(league.pair(2, absent=[league.entries["G"]]))
    assert second.startswith("EC ")
    assert "BD" not in second
    assert olga.refused("DELETE", f"{rounds}1/") == "409 wrong_round_number"
    olga.expect(204, "DELETE", f"{rounds}2/")
    assert olga.refused("DELETE", f"{rounds}1/") == "409 round_begun"
    assert olga.expect(200, "PATCH", f"{rounds}1/", {"date": None})["date"] is None


def test_pairing_by_hand_when_no_pairing_exists(club, olga):
    league = club.league("swiss", "AB")
    a, b = league.entries.values()
    league.first_wins(league.pair(1))
    rounds = f"{league.path}rounds/"
    assert olga.refused("POST", rounds, {"number": 2}) == "409 no_pairing"
    for picks in (
        [{"entries": [a]}],
        [{"entries": [a, a]}],
        [{"entries": [a, "x"]}],
        [{"entries": [a, b], "outcome": "bye"}],
    ):
        assert olga.refused("POST", rounds, {"number": 2, "fixtures": picks}).startswith(
            "400 invalid fixtures"
        )
    assert who_plays(league.pair(2, fixtures=[{"entries": [b, a]}])) == "BA"


def test_a_knockout_s_corrections(club, olga):
    league = club.league("knockout", "ABCDEF")
    first = league.pair(1)
    level = {"outcome": "played", "totals": [50, 50], "stopped": True}
    assert olga.refused("PUT", result_of(first[1]), level) == "400 impossible_score totals"
    league.report(first[1], "postponed")
    league.report(first[3], totals=[101, 0])
    assert olga.refused("POST", f"{league.path}rounds/", {"number": 2}) == "409 fixtures_unsettled"
    league.report(first[1], totals=[101, 0])
    assert who_plays(league.pair(2)) == "AD BC"
    league.report(first[1], totals=[0, 101], reason="Swapped")
    league.report(first[3], "void", reason="Both cheated")
    assert [(who_plays([f]), f["outcome"]) for f in league.rounds()[1]] == [
        ("AE", "pending"),
        ("B", "bye"),
    ]
    league.first_wins(league.rounds()[1])
    swap = {"outcome": "played", "totals": [101, 0], "reason": "Again"}
    assert olga.refused("PUT", result_of(first[1]), swap) == "409 next_round_played"
    assert league.report(first[1], totals=[7, 101], reason="Same winner")["totals"] == [7, 101]
    league.first_wins(league.pair(3))
    assert league.table("name", "place") == [
        ("A", 1),
        ("B", 2),
        ("E", 3),
        ("C", 4),
        ("D", 4),
        ("F", 4),
    ]
    assert olga.refused("POST", f"{league.path}rounds/", {"number": 4}) == "409 no_pairing"
    assert list(differences()) == []


def test_tables_with_a_no_show_and_a_leaver(club, olga):
    league = club.league("tables", "ABCDEFG")
    four, three = league.pair(1)
    two_came = {"outcome": "forfeit", "absent": four["entries"][:2]}
    assert olga.refused("PUT", result_of(four), two_came) == "400 invalid absent"
    played = league.report(four, totals=[20, None, 101, 50])
    assert (played["places"], played["absent"]) == ([3, None, 1, 2], four["entries"][1:2])
    league.withdraw(three["names"][0])
    assert olga.get(f"/fixtures/{three['id']}/")["entries"] == three["entries"][1:]
    assert league.table("points", "conceded")[:2] == [(6, 35), (3, 60.5)]


@pytest.mark.parametrize("format", ["round_robin", "swiss", "knockout", "tables"])
def test_a_season_of_mishaps_can_always_be_closed(club, olga, format):
    random, league = Random(format), club.league(format, "ABCDEFG")
    for number in (1, 2, 3):
        if number == 1 or format != "round_robin":
            league.pair(number)
        league.withdraw("CFA"[number - 1])
        if format != "knockout" and number < 3:
            league.enter(f"Late{number}")
        league.first_wins(chain(*league.rounds()))
        fixture = random.choice(
            [f for f in league.rounds()[-1 if format == "knockout" else 0] if f["entries"][1:]]
            or [None]
        )
        if fixture:
            league.report(fixture, "forfeit", absent=fixture["entries"][1:], reason="Never came")
    olga.expect(200, "POST", f"{league.path}close/")
    fixtures = list(chain(*league.rounds()))
    assert sum(row["played"] for row in league.table()) == sum(len(f["entries"]) for f in fixtures)
    assert sum(row["matches"] for row in olga.all("/leaderboard/")) == sum(
        len(f["entries"]) for f in fixtures if f["outcome"] == "played"
    )


def test_no_read_takes_more_queries_as_the_league_grows(club, olga, desk):
    def counts(league):
        league.first_wins(league.pair(1))
        reads = [f"/api/v1{league.path}{part}/" for part in ("standings", "rounds", "entries")]
        reads += [
            f"/api/v1{club.members}",
            *(
                f"/admin/leagues/league/{league.id}/{page}/"
                for page in ("change", "history", "rounds/1", "entries")
            ),
        ]
        return [count_statements(lambda path=path: desk.get(path)) for path in reads]

    assert counts(club.league("round_robin", "AB")) == counts(
        club.league("round_robin", "CDEFGHIJ")
    )


def test_a_latecomer_does_not_tip_a_leaver_under_half(club):
    league = club.league("round_robin", "ABC", withdrawal="strike_under_half")
    league.pair(1)
    league.first_wins(league.rounds()[1])
    league.withdraw("A")
    before = league.table("name", "points")
    league.enter("D")
    assert [row for row in league.table("name", "points") if row[0] != "D"] == before


def test_a_knockout_by_hand_drops_nobody(club, olga):
    league = club.league("knockout", "ABC")
    body = {"number": 1, "fixtures": [{"entries": [league.entries["A"], league.entries["B"]]}]}
    assert olga.refused("POST", f"{league.path}rounds/", body) == "400 invalid fixtures"
