"""The desk, the pages and the notices say what really happened."""

from tests.leagues.api.test_double_entries import drawn, fixtures, player, win
from tests.leagues.test_stages import correct, cup, draws  # noqa: F401
from tests.support.forms import Page, league_page
from tests.support.teams import send


def test_a_reopened_group_stays_out_of_the_finals(cup, desk, client):  # noqa: F811
    path = f"/admin/leagues/competition/{cup.id}/"
    tonight = Page(desk, f"{path}change/").text
    assert "Close Group A again" in tonight
    assert "same table numbers" not in tonight
    for page in (Page(desk, f"{path}rounds/1/"), Page(client, f"{cup.path}screen/")):
        assert "Plate" in page.text
        assert "Group A" not in page.text
    assert "Go on in its competition" not in league_page(desk, cup.leagues[0], "change").text


def test_a_cup_follows_the_order_of_a_group_until_it_begins(cup):  # noqa: F811
    correct(cup.leagues[0], "DA")
    assert draws(cup) == ["DC BA", "EG FH"]
    correct(cup.leagues[2], "DC")
    correct(cup.leagues[0], "AD")
    assert draws(cup)[0] == "DC BA"


def test_a_changed_draw_is_called_a_change(club, anna):
    league = club.league("knockout", [anna, "B", "C", "D"])
    league.first_wins(league.pair(1))
    league.pair(2)
    correct(league, "CB")
    texts = anna.notices("text")
    assert "Spring, round 1: your result against D is 101 : 60. By Olga." in texts
    assert texts[-1] == "Spring, round 2: the draw has changed, and you now play C."


def merge_page(desk, league):
    query = f"player={player(league, 'X')}&into={player(league, 'A')}"
    return Page(desk, f"/admin/players/club/riverside/merge/?{query}")


def test_a_merge_draws_a_round_robin_again_if_nothing_has_begun(club, desk, olga):
    league = drawn(club, "AXBCD")
    league.do("PUT", "calendar/", {"first": "2126-01-05"})
    dates = [one["date"] for one in olga.all(f"{league.path}rounds/")]
    page = merge_page(desk, league)
    assert "it is drawn again" in page.text
    page.save()
    rounds = olga.all(f"{league.path}rounds/")
    assert [(one["date"], len(one["fixtures"])) for one in rounds] == [(d, 2) for d in dates[:3]]


def test_a_round_that_a_merge_empties_is_no_evening(club, desk, client):
    league = drawn(club, "AXBCD")
    (fourth,) = (f for f in league.rounds()[3] if "A" in f["names"])
    win(league, "X", max(fourth["names"]))
    page = merge_page(desk, league)
    assert "has no fixtures left" in page.text
    page.save()
    assert len(fixtures(league)) == 6
    empty = [number for number, own in enumerate(league.rounds(), 1) if not own]
    assert empty
    for shown in (league_page(desk, league, "rounds"), Page(client, league.path)):
        assert not any(f"Round {number}" in shown.text for number in empty)


def test_a_withdrawal_shows_in_the_sign_up_and_the_next_moves_up(club, desk, anna, boris):
    league = club.league("swiss", signup="anyone", capacity=1)
    league.entries["Anna"] = anna.expect(201, "POST", f"{league.path}signup/", {})["entry"]
    boris.expect(201, "POST", f"{league.path}signup/", {})
    league.withdraw("Anna")
    own = [who.get("/me/signups/")["results"][0]["signup"] for who in (anna, boris)]
    assert [(one["status"], one["withdrawn"]) for one in own] == [
        ("entered", True),
        ("entered", False),
    ]
    history = league_page(desk, league, "history").text
    assert "Moved up from the waiting list: Boris" in history
    assert (history.count("Automatically"), history.count("Entered by signing up")) == (1, 1)


def test_only_new_notes_are_news(club, desk, olga, anna):
    made = club.competition(
        {"kind": "groups", "count": 2, "advance": 1}, [], "swiss", {"signup": "anyone"}
    )
    for who in (olga, anna):
        who.expect(201, "POST", f"{made.path}signup/", {})
    for more, count in [({"round_count": 3}, 0), ({"notes": "Bring tiles"}, 1)]:
        Page(desk, f"/admin/leagues/competition/{made.id}/settings/").save(**more)
        told = [sum("has news" in text for text in who.notices("text")) for who in (olga, anna)]
        assert told == [0, count]


def test_an_unfinished_cup_says_that_nobody_won(club, desk, client):
    league = club.league("knockout", "ABCD")
    league.first_wins(league.pair(1))
    league_page(desk, league, "close").save(early="on")
    for page in (league_page(desk, league, "change"), Page(client, league.path)):
        assert "nobody won" in page.text
        assert "– A" in page.text
    rows = desk.get(f"/admin/leagues/league/{league.id}/rounds/1/").text
    assert rows.count(" disabled") >= 2


def test_leaving_names_each_league(club, desk):
    league = drawn(club)
    path = f"/admin/players/club/riverside/members/{player(league, 'A')}/leave/"
    assert "Spring — Withdrew A" in str(Page(desk, path).save().messages)


def test_a_corrected_card_says_who_won_the_decider(club, olga, anna):
    league = club.league("knockout", boards=[1, 1])
    squads = [[club.add(anna), club.add("A2")], [club.add("B1"), club.add("B2")]]
    for name, squad in zip("AB", squads, strict=True):
        league.do("POST", "entries/", {"name": name, "players": squad}, 201)
    (fixture,) = league.pair(1)
    boards = [{"players": [[one[at]] for one in squads], "winner": at} for at in (0, 1)]
    for winner, word in enumerate(["won", "lost"]):
        fixture = send(
            olga, fixture, boards, decider=boards[0] | {"winner": winner}, reason="Misread"
        )
        assert any(f"Your side {word} the decider." in text for text in anna.notices("text"))
