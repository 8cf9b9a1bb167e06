"""A league that is exported and imported has the same fixtures, and the same standings."""

from random import Random

import pytest

from games.queries.audit import differences
from tests.support.clubs import Club
from tests.support.files import importer

NAMES = ["Иван", "Иван", "Bye", "7", "Ann & Co", "=1+1", "Total", "Eva", "Finn", "Gus", "Hal"]
SETTINGS = {
    "swiss": {},
    "round_robin": {"withdrawal": "strike_under_half"},
    "knockout": {},
    "tables": {},
    "pairs": {"rules": {"teams": True}},
}


def play(club, kind, random):
    format = "swiss" if kind == "pairs" else kind
    league, people = club.league(format, **SETTINGS[kind]), iter(NAMES + list("JKLMN"))
    for _ in range(7 if kind in ("pairs", "round_robin") else len(NAMES)):
        league.enter(*(next(people) for _ in range(1 + (kind == "pairs"))))
    entries = random.sample(sorted(league.entries.values(), key=str), 3)
    for number in (1, 2, 3):
        away = {"excused": entries[:1], "absent": entries[1:2]}
        if number == 1 or format != "round_robin":
            league.pair(number, **(away if number == 2 and format in ("swiss", "tables") else {}))
        for fixture in league.rounds()[number - 1]:
            if fixture["outcome"] == "pending":
                settle(league, fixture, random, is_last=number == 3)
        if number == 2:
            club.organiser.expect(200, "POST", f"{league.path}entries/{entries[2]}/withdraw/")
    if format != "knockout":
        league.enter(*(next(people) for _ in range(1 + (kind == "pairs"))))
    return league


def settle(league, fixture, random, is_last):
    sides, day = len(fixture["entries"]), "2026-02-01T12:00:00Z"
    totals = random.sample([101, 60, 30, 10][:sides], sides)
    ways = [
        {"totals": totals, "played_at": day},
        {"totals": [total // 2 for total in totals], "stopped": True, "played_at": day},
        {"outcome": "forfeit", "absent": fixture["entries"][1:]},
    ] * 2
    if sides > 2:
        ways.append({"totals": [None, 101, 5, 5][:sides], "played_at": day})
    if league.created["format"] != "knockout":
        ways += [{"outcome": "void"}, {"outcome": "forfeit", "absent": fixture["entries"]}]
    way = random.choice(ways + [None, {"outcome": "postponed"}] * 2 * is_last)
    return way and league.report(fixture, **way)


def seen(league):
    own = ("names", "table", "outcome", "totals", "stopped", "played_at")
    return (
        [{k: v for k, v in row.items() if k != "entry"} for row in league.table()],
        [[[f.get(key) for key in own] for f in round] for round in league.rounds()],
    )


@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.long) for n in (2, 3, 4))])
@pytest.mark.parametrize("kind", SETTINGS)
def test_it_comes_back_whole(club, root, olga, desk, tmp_path, kind, seed):
    league, load = play(club, kind, Random(seed)), importer(tmp_path, "import_results")
    file = "csv" if seed % 2 else "xlsx"
    content = desk.get(f"/admin/leagues/league/{league.id}/export/results.{file}").content
    assert "New: 0. Changed: 0." in load(league.id, content)
    other = Club(root, olga, "hill")
    members = desk.get("/admin/players/club/riverside/export/members.csv").content
    importer(tmp_path, "import_members")("hill", members)
    again = other.league(league.created["format"], **SETTINGS[kind])
    said = load(again.id, content)
    assert (seen(again), list(differences())) == (seen(league), []), said


def test_a_withdrawal_can_be_taken_back_after_an_import(club, olga, desk, tmp_path):
    league, again = club.league("round_robin", "ABC"), club.league("round_robin")
    league.pair(1), league.withdraw("A")
    gone = olga.all(club.members)[1]["player"]
    olga.expect(204, "DELETE", f"{club.members}{gone}/")
    content = desk.get(f"/admin/leagues/league/{league.id}/export/results.csv").content
    importer(tmp_path, "import_results")(again.id, content)
    again.entries = {row["name"]: row["entry"] for row in again.table()}
    again.reinstate("A")
    assert {f["outcome"] for round in again.rounds() for f in round} == {"pending"}


@pytest.mark.parametrize(
    ("format", "rules", "content"),
    [
        (
            "swiss",
            {},
            "round,first,second,first_total,second_total,date,stopped\r\n"
            "1,Ivan (#2),Ann,40,7,2026-02-01,yes\r\n",
        ),
        (
            "swiss",
            {"teams": True},
            "round,first,second,first_total,second_total,date,stopped\r\n"
            "1,Ivan & Bob (#2),Ivan & Ann (#1),40,7,2026-02-01,yes\r\n",
        ),
        (
            "tables",
            {},
            "round,table,name,total,place,date\r\n1,1,Ivan (#2),101,1,2026-02-01\r\n"
            "1,1,Ann,7,2,2026-02-01\r\n1,1,Bob,,,2026-02-01\r\n",
        ),
    ],
)
def test_files_that_the_release_exported(club, olga, tmp_path, format, rules, content):
    ids, league = (
        list(map(club.add, ["Ivan", "Ivan", "Ann", "Bob"])),
        club.league(format, rules=rules),
    )
    for pair in (ids[::2], ids[1::2]) if rules else ():
        olga.expect(201, "POST", f"{league.path}entries/", {"players": pair})
    said = importer(tmp_path, "import_results")(league.id, content.encode("utf-8-sig"))
    entries = {entry["id"]: entry["players"] for entry in olga.all(f"{league.path}entries/")}
    assert entries[league.table()[0]["entry"]] == (ids[1::2] if rules else ids[1:2]), said
