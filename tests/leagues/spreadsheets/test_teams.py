from functools import partial

import pytest

from tests.support.files import importer, merged, workbook
from tests.support.stored import stored
from tests.support.teams import Teams

TEAMS = [
    ("Red Lion", ["Anna Lind", "Boris Orlov"], "Boris Orlov", "The Lion"),
    ("Маяк", ["Семён Йолкин"], "Семён Йолкин", "Кафе"),
]
LISTS = {
    "a row a player": "team,name,captain,venue\nRed Lion,Anna Lind,,The Lion\n"
    "Red Lion,Boris Orlov,yes,The Lion\nМаяк,Семён Йолкин,x,Кафе\n",
    "written once": "Winter league\n\nTeam;Pub;Players\nRed Lion;The Lion;Anna Lind\n"
    ";;Boris Orlov (C)\nМаяк;Кафе;\n;;Семён Йолкин (к)\nTotal;;3\nUpdated 3.1.2027\n",
    "a row a team": 'Team name,Home venue,Captain,Squad\nRed Lion,The Lion,Boris Orlov,"Anna Lind, '
    'Boris Orlov"\nМаяк,Кафе,Семён Йолкин,\n',
    "a column a player": "Команда,Игрок 1,Игрок 2,Капитан,Место\n"
    "Red Lion,Anna Lind,Boris Orlov,Boris Orlov,The Lion\nМаяк,Семён Йолкин,-,Семён Йолкин,Кафе\n",
    "merged, in parts": workbook(
        Teams=(
            [
                ["No", "Team", "First name", "Surname", "Captain", "Venue"],
                [1, "Red Lion", "Anna", "Lind", False, "The Lion"],
                [2, None, "Boris", "Orlov", True, None],
                [3, "Маяк", "Семён", "Йолкин", True, "Кафе"],
            ],
            merged("B2:B3", "F2:F3"),
        )
    ),
}


@pytest.fixture
def teams(club):
    return Teams(club, "")


@pytest.fixture
def load(teams, tmp_path):
    return partial(importer(tmp_path, "import_teams"), teams.league.id)


def entered(league):
    return [
        (
            e["name"],
            e["names"],
            dict(zip(e["players"], e["names"], strict=True)).get(e["captain"]),
            e["venue"],
        )
        for e in league.organiser.all(f"{league.path}entries/")
    ]


@pytest.mark.parametrize("how", LISTS)
def test_lists_as_secretaries_keep_them(teams, load, how):
    assert "REFUSED" not in (said := load(LISTS[how])), said
    assert entered(teams.league) == TEAMS
    before = stored()
    assert "New: 0. Changed: 0." in load(LISTS[how])
    assert stored() == before


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (",Anna Lind,,", "The team is missing"),
        ("A,Anna Lind,,\nB,Anna Lind,,", "Anna Lind is further up too"),
        ("A,Klara Dubois,,\nB,1,,", "Klara Dubois is listed for A too"),
        ("A,Anna Lind,yes,\nA,Boris Orlov,yes,", "A has another captain"),
        ("A,Anna Lind,yes,\nA,Boris Orlov,vice,", "“vice” does not say who the captain is"),
        ("A,Anna Lind,,Lion\nA,Boris Orlov,,Ship", "A has another venue"),
        ("A,Klara Duboi,,", "may be Klara Dubois"),
        ("\n".join(f"A,Player {n:03}x{n * 7919},," for n in range(101)), "at most 100 players"),
    ],
    ids=range(8),
)
def test_a_mistake_is_named_and_nothing_is_saved(club, load, rows, cause):
    club.add("Klara Dubois")
    before, said = stored(), load(f"team,name,captain,venue\n{rows}\n")
    assert said.startswith("REFUSED")
    assert cause in said
    assert stored() == before


def test_a_later_list_moves_players_and_the_export_imports_again(teams, load, desk, club, tmp_path):
    load(LISTS["a row a player"])
    assert "Boris Orlov, from Red Lion" in load("team,name\nМаяк,Boris Orlov\n", "--dry-run")
    load("team,name\nМаяк,Boris Orlov\n")
    after = entered(teams.league)
    assert [team[1:3] for team in after] == [
        (["Anna Lind"], None),
        (["Семён Йолкин", "Boris Orlov"], "Семён Йолкин"),
    ]
    for kind in ("csv", "xlsx"):
        file = desk.get(f"/admin/leagues/league/{teams.league.id}/export/teams.{kind}").content
        other = Teams(club, "").league
        importer(tmp_path, "import_teams")(other.id, file)
        assert entered(other) == after


def test_one_list_fills_every_division(club, tmp_path):
    entries = [{"name": name, "players": []} for name in ("Red Lion", "B", "Маяк", "D")]
    plan = {"kind": "divisions", "count": 2, "move": 1}
    top, second = club.competition(plan, boards=[1], terms={"entries": entries}).leagues
    importer(tmp_path, "import_teams")(top.id, LISTS["a row a player"])
    assert [entered(top)[0], entered(second)[0], len(entered(top))] == [*TEAMS, 2]


@pytest.mark.parametrize("second", ["A", "B"])
def test_a_name_that_is_there_twice_is_asked_about(teams, load, club, tmp_path, second):
    file = f"team,name\nA,Bill Ames\nA,Pat Nolan\n{second},Bill Ames\n"
    assert "Bill Ames is further up too" in load(file)
    assert "New: 3." in load(file, "--keep-rows", "4")
    entries = club.organiser.all(f"{teams.path}entries/")
    assert len({player for entry in entries for player in entry["players"]}) == 3
    assert "Unchanged: 3." in load(file)
    cup = importer(tmp_path, "import_teams")(Teams(club, "").league.id, file)
    assert ("New: 3." if second == "A" else "Several members are called") in cup
    assert len(club.organiser.all(club.members)) == 3
