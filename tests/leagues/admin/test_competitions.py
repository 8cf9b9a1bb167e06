"""What the desk offers a competition or a social night, and what the public then sees."""

from tests.support.forms import Page, league_page

DIVISIONS = {"kind": "divisions", "count": 3, "move": 1}


def page_of(desk, competition, name="change"):
    return Page(desk, f"/admin/leagues/competition/{competition.id}/{name}/")


def test_those_left_over_are_here_for_the_next_round(club, desk):
    league = club.league("tables", "ABCDEFG", rules={"teams": True})
    sat_out = []
    for number in (1, 2, 3):
        excused = {league.entries["A"]: "excused"} if number == 1 else {}
        league_page(desk, league, f"rounds/{number}/pair").save(excused)
        table, *alone = league.rounds()[-1]
        league.report(table, totals=[101, 5, 101, 5])
        sat_out += [fixture["names"][0] for fixture in alone]
    assert sorted(sat_out) == list("AAABCDEFG")


def test_undoing_takes_back_divisions_of_every_size(club, desk, olga):
    made = club.competition(DIVISIONS, "ABCDEFGHIJKLM")
    olga.expect(201, "POST", f"{made.path}rounds/", {"number": 1})
    assert "/rounds/5/undo/" in page_of(desk, made).html
    page_of(desk, made, "rounds/5/undo").save(reason="Too soon")
    assert [league.rounds() for league in made.leagues] == [[], [], []]


def test_a_settled_tie_is_listed_as_it_was_settled(club, olga):
    made = club.competition({"kind": "divisions", "count": 2, "move": 1}, "ABCD")
    olga.expect(201, "POST", f"{made.path}rounds/", {"number": 1})
    top, second = made.leagues
    top.first_name_wins()
    second.report(second.rounds()[0][0], totals=[50, 50], stopped=True)
    made.advance(order=[second.entries["D"], second.entries["C"]])
    assert second.table("name", "zone") == [("D", "up"), ("C", None)]
    assert olga.all("/clubs/riverside/honours/")[0]["winners"] == ["D"]


def test_a_series_that_is_over_has_a_winner(club, desk, client):
    series = club.competition({"kind": "series", "points": [3, 1]})
    evening = club.league("swiss", ["Zoe", "Yan"], competition=series.id)
    evening.first_wins(evening.pair(1))
    assert "would not count" in page_of(desk, series, "settings").send(is_finished="on").text
    evening.do("POST", "close/")
    page_of(desk, series, "settings").save(is_finished="on")
    assert "Zoe Winter 2027" in Page(client, "/clubs/riverside/honours/").text


def test_those_who_signed_up_know_their_place_and_hear_of_new_notes(
    club, desk, client, anna, boris
):
    made = club.competition(DIVISIONS, terms={"signup": "anyone", "capacity": 1})
    assert "Free places: 1" in Page(client, made.path).text
    positions = [
        who.expect(201, "POST", f"{made.path}signup/")["position"] for who in (anna, boris)
    ]
    assert positions == [None, 1]
    page_of(desk, made, "settings").save(notes="Now at noon")
    assert "Now at noon Sign up to play It is full" in Page(client, made.path).text
    assert boris.notices("text") == ["Winter 2027 has news from its organiser."]


def test_divisions_that_have_become_too_small_are_pointed_out(club, desk, olga):
    made = club.competition(DIVISIONS | {"move": 2}, "ABCDEFGHIJKL")
    middle = made.leagues[1]
    league_page(desk, middle, f"entries/{middle.entries['E']}/remove").save()
    text = page_of(desk, made).text
    assert text.count("has fewer entries") == text.count("Division 2 has fewer entries") == 1
    made.play()
    assert olga.refused("POST", f"{made.path}advance/") == "409 cannot_advance"
    page_of(desk, made, "settings").save({"plan.move": 1})
    assert made.advance().names() == ["ABCF", "DGI", "HJKL"]


def test_a_move_into_the_wrong_year_is_questioned(club, desk, time_machine):
    time_machine.move_to("2026-12-29 12:00Z")
    league = club.league("swiss", "AB")
    (fixture,) = league.pair(1, date="2027-01-05")
    page = league_page(desk, league, f"fixtures/{fixture['id']}/move")
    assert "Check the year" in page.send(starts_at="2026-01-07T19:00").text
    page.save(starts_at="2026-12-28T19:00")
