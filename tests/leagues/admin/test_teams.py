"""Teams and cards at the desk, on the public pages, on paper and in files."""

import csv

import pytest

from tests.support.forms import Page, club_page, league_page
from tests.support.teams import Teams, send

TYPED = {"player0_0_0": 1, "player0_1_0": "b2", "score0_0": 101, "score0_1": 7}
TYPED |= {"player1_0_0": 2, "player1_1_0": 0}
TYPED |= {"player2_0_0": 1, "player2_0_1": 3, "player2_1_0": 1, "player2_1_1": 2}
TYPED |= {"score2_0": 0, "score2_1": 1}


@pytest.fixture
def teams(club, anna, boris):
    return Teams(club, captains={"A": anna, "B": boris}, venues={"A": "Lion"})


@pytest.fixture
def fixture(teams):
    return teams.league.pair(1)[0]


def card_page(desk, league, fixture):
    return league_page(desk, league, f"fixtures/{fixture['id']}/card")


def test_a_card_is_typed_and_corrected(desk, teams, fixture):
    saved = card_page(desk, teams.league, fixture).save(TYPED)
    assert saved.messages == ["Round 1, A – B: to be played → 2 : 1 (card confirmed)"]
    boards = teams.league.rounds()[0][0]["boards"]
    assert [(b["names"], b["totals"], b["winner"], b["absent"]) for b in boards] == [
        ([["Anna"], ["B2"]], [101, 7], None, []),
        ([["A2"], []], None, None, [1]),
        ([["Anna", "A3"], ["Boris", "B2"]], None, 1, []),
    ]
    page = card_page(desk, teams.league, fixture)
    assert page.save().messages == ["Nothing was changed."]
    assert page.send(score0_1=8).answer.context["form"].errors.keys() == {"reason"}
    assert "Boards changed: 1" in page.save(score0_1=8, reason="Misread").messages[0]
    assert (
        "Correct it on its card"
        in Page(desk, f"/admin/games/match/{boards[0]['match']}/change/").text
    )


@pytest.mark.parametrize(
    ("slip", "field", "words"),
    [
        ({"player0_0_0": 4}, "player0_0_0", "Nobody in the squad"),
        ({"player0_1_0": "b"}, "player0_1_0", "That fits several"),
        ({"player1_0_0": 1}, "player1_0_0", "is at board 1 already"),
        ({"player2_1_1": ""}, "player2_1_1", "Type their number"),
        ({"score0_0": 100}, "score0_0", "give only its winner"),
        ({"score0_1": ""}, "score0_1", "Type both scores"),
        ({"score1_0": 101}, "score1_0", "had nobody"),
        ({"player2_1_1": 0}, "player2_1_0", "one short"),
    ],
)
def test_a_slip_is_shown_beside_its_box(desk, teams, fixture, slip, field, words):
    page = card_page(desk, teams.league, fixture).send(TYPED | slip)
    errors = page.answer.context["form"].errors
    assert (errors.keys(), page.value("player2_0_1")) == ({field}, "3")
    assert words in errors[field][0]


def test_the_desk_lists_cards_and_settles_a_dispute(desk, teams, fixture, anna, boris):
    def listed():
        context = league_page(desk, teams.league, "cards").answer.context["parts"][0]
        return [name for name in ("missing", "unconfirmed", "disputed") if context[name]]

    assert listed() == ["missing"]
    sent = send(anna, fixture, teams.card(fixture, 0, 0, 0))
    assert listed() == ["unconfirmed"]
    send(boris, sent, teams.card(fixture, 0, 1, 0))
    assert listed() == ["disputed"]
    page = card_page(desk, teams.league, fixture)
    assert "As A sent it" in page.text
    assert page.text.count("the cards differ") == 2
    page.save()
    assert (listed(), teams.league.table("scored")) == ([], [(2,), (1,)])


def test_a_best_of_is_typed_without_players(desk, club):
    league = club.league("swiss", "AB", best_of=5)
    typed = {f"score{n}_{side}": total for n in range(3) for side, total in enumerate([101, n])}
    card_page(desk, league, league.pair(1)[0]).save(typed)
    assert league.table("name", "scored") == [("A", 3), ("B", 0)]


def test_a_league_and_its_teams_are_entered_at_the_desk(desk, club, olga):
    new = Page(desk, "/admin/leagues/league/add/")
    assert not new.send(name="Pubs", boards_pairs=2).moved
    made = new.save({"name": "Pubs", "rules.teams": "boards", "boards_singles": 2, "per_board": 1})
    (league,) = olga.all("/leagues/")
    assert (league["boards"], league["points"]["per_board"]) == ([1, 1, 2, 2, 2], 1)
    page = Page(desk, made.path.replace("change", "entries"))
    page = page.save(name="Lion", venue="The Lion", names="Anna Lind\nBoris Orlov (c)")
    page.save(name="Ship", names="Clara Dubois")
    lion, ship = olga.all(f"/leagues/{league['id']}/entries/")
    assert lion["captain"] == lion["players"][1]

    page = Page(desk, f"{page.path}{ship['id']}/team/")
    assert "Boris Orlov (#2), from Lion" in page.send(names="Boris Orlov").text
    assert page.save(moving=lion["captain"], captain=lion["captain"]).messages == [
        "Changed the team Lion. Left the squad: Boris Orlov. Captain: —",
        "Changed the team Ship. Joined the squad: Boris Orlov. Captain: Boris Orlov",
    ]
    settings = Page(desk, made.path.replace("change", "settings"))
    assert (
        "pairs: 3 → boards of singles: 2, of pairs: 1" in settings.save(boards_pairs=1).messages[0]
    )


def test_divisions_of_teams_are_pasted(desk, olga):
    typed = {"name": "Pubs", "rules.teams": "boards", "plan.count": 2, "plan.move": 1}
    page = club_page(desk, "competitions/divisions")
    assert not page.send(typed, names="Anna\nBoris").moved
    page.save(typed, teams="Lion A @ The Lion\nLion B\tThe Lion\nShip\nPlough")
    (competition,) = olga.all("/competitions/")
    top = olga.all(f"/leagues/{competition['leagues'][0]['id']}/entries/")
    assert [(e["name"], e["venue"]) for e in top] == [
        ("Lion A", "The Lion"),
        ("Lion B", "The Lion"),
    ]


def test_pages_paper_and_files(desk, client, teams, fixture, club, olga):
    olga.expect(200, "PATCH", f"{club.members}{teams.squads['A'][1]}/", {"club_name": "Secret"})
    teams.change("B", name="=<b>B</b>")
    blank = league_page(desk, teams.league, "print/cards/1").text
    assert "Anna — captain Secret A3" in blank
    card_page(desk, teams.league, fixture).save(TYPED)

    team = f"{teams.path}teams/{teams.league.entries['A']}/"
    for path, words in [
        (f"{teams.path}?search=A3", "Lion"),
        (team, "Anna captain 1 / 1 0 / 1 A2 — —"),
        (f"/fixtures/{fixture['id']}/", "Board 2 A2 won — absent"),
        (f"{teams.path}averages/", "Singles # Name Played Won % 1 Anna A 1 1 100"),
    ]:
        page = Page(client, path)
        assert words in page.text
        assert "Secret" not in page.html
        assert "<b>B" not in page.html
    assert team in Page(client, teams.path).html

    def rows(what):
        file = desk.get(f"/admin/leagues/league/{teams.league.id}/export/{what}.csv")
        return list(csv.reader(file.content.decode("utf-8-sig").splitlines()))

    assert rows("cards")[1][2:] == [
        "A",
        "'=<b>B</b>",
        "1",
        "Anna (#1)",
        "B2 (#5)",
        "101",
        "7",
        "A",
        "",
        "card confirmed",
    ]
    assert rows("averages")[1] == ["Singles", "1", "Anna (#1)", "A", "1", "1", "100"]
    assert rows("results")[1][:5] == ["1", "A", "'=<b>B</b>", "2", "1"]


def test_all_of_a_cards_slips_are_shown_at_once(desk, teams, fixture):
    slips = {"player0_1_0": 9, "score0_1": 101, "player1_0_0": 1, "score2_1": ""}
    page = card_page(desk, teams.league, fixture).send(TYPED | slips)
    errors = page.answer.context["form"].errors
    assert errors.keys() == {"player0_1_0", "score0_0", "player1_0_0", "score2_1"}


def test_a_printed_number_stays_its_players(desk, club, olga, teams, fixture):
    def numbers():
        form = card_page(desk, teams.league, fixture).answer.context["form"]
        return {n: name for n, name, has_left in form.listed_squads()[0][1] if not has_left}

    anna, second, third = teams.squads["A"]
    newcomer = club.add("A4")
    teams.change("A", players=[anna, third, newcomer])
    assert numbers() == {1: "Anna", 3: "A3", 4: "A4"}
    olga.expect(200, "POST", f"{club.members}{third}/merge/", {"into": (kept := club.add("Twin"))})
    teams.change("A", players=[anna, kept, second])
    assert numbers() == {1: "Anna", 2: "A2", 3: "Twin"}
    assert '<li value="3">Twin' in league_page(desk, teams.league, "print/cards/1").html


def test_a_pasted_name_that_is_in_a_squad_is_asked_about(desk, teams):
    path = f"entries/{teams.league.entries['A']}/team"
    asked = league_page(desk, teams.league, path).send(names="A2\nB2")
    son, mover = (field.name for field in asked.answer.context["form"].pasted.questions())
    asked.save({son: "new", mover: teams.squads["B"][1]})
    entries = teams.club.organiser.all(f"{teams.path}entries/")
    assert [len(entry["players"]) for entry in entries] == [5, 2]


def test_a_bare_score_that_lacks_boards_needs_a_reason(desk, teams, fixture):
    page = league_page(desk, teams.league, "rounds/1")
    (row,) = {name.partition("-")[0] for name in page.fields if "-total" in name}
    typed = {f"{row}-total0": 1, f"{row}-total1": 0}
    assert "That is 1 of 3 boards" in page.send(typed).text
    assert "A – B — 1 : 0" in page.save({**typed, f"{row}-reason": "A power cut"}).messages[0]
    file = desk.get(f"/admin/leagues/league/{teams.league.id}/export/cards.csv").content.decode()
    assert file.splitlines()[1].endswith("A,B,,,,1,0,A,,played")


def test_a_postponed_card_is_listed_and_an_early_one_queried(desk, teams, fixture):
    teams.league.do("PATCH", "rounds/1/", {"date": "2090-01-05"})
    assert "is not until Jan. 5, 2090" in card_page(desk, teams.league, fixture).text
    teams.league.report(fixture, "postponed")
    assert "Postponed: 1" in league_page(desk, teams.league, "cards").text


def test_a_pub_is_the_same_however_it_is_written(club):
    teams = Teams(club, "ABCD", venues={"A": "The King's Arms", "B": "Kings arms"}, legs=2)
    teams.league.pair(1)
    homes = [{fixture["names"][0] for fixture in round} for round in teams.league.rounds()]
    assert [len(own & {"A", "B"}) for own in homes] == [1] * 6


def test_a_squad_can_be_ticked_at_once_and_organisers_cannot(desk, teams):
    team = league_page(desk, teams.league, f"entries/{teams.league.entries['A']}/team")
    settings = club_page(desk, "settings")
    assert "data-tick-all" in team.html
    assert ('name="organisers"' in settings.html, "data-tick-all" in settings.html) == (True, False)
