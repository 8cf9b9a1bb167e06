import pytest
from django.core.management import call_command

from tests.support.clubs import result_of
from tests.support.stored import stored
from tests.support.teams import Teams, card_path, confirm, refused, send
from tests.support.worker import wait

pytestmark = pytest.mark.both_databases
WIN, LOSS = [101, 40], [40, 101]


@pytest.fixture
def teams(club, anna, boris):
    return Teams(club, captains={"A": anna, "B": boris})


@pytest.fixture
def fixture(teams):
    return teams.league.pair(1)[0]


def rated(person):
    me = person.get("/me/")
    return me["matches"], me["rating"]


def test_an_organisers_card_counts_at_once(teams, fixture, olga, anna):
    card = teams.card(fixture, WIN, 1, WIN)
    after = send(olga, fixture, card)
    assert (after["outcome"], after["totals"], after["card"]) == ("played", [2, 1], "confirmed")
    assert (after["match"], after["version"]) == (None, fixture["version"] + 1)
    assert [bool(board["match"]) for board in after["boards"]] == [True, False, True]
    pairs = olga.get(f"/matches/{after['boards'][2]['match']}/")
    assert (pairs["rules"]["teams"], pairs["rated"]) == (True, True)
    assert [seat["name"] for seat in pairs["seats"]] == ["Anna", "Boris", "A2", "B2"]
    assert teams.averages(size=1) == [("Anna", 1, 1), ("B2", 1, 1), ("A2", 1, 0), ("Boris", 1, 0)]
    assert teams.averages()[:2] == [("Anna", 2, 2), ("A2", 2, 1)]
    assert rated(anna)[0] == 2
    assert send(olga, fixture, card) == after  # a repeat, after a lost answer


def test_a_captains_card_counts_for_nothing_until_the_other_confirms(teams, fixture, anna, boris):
    card = teams.card(fixture, WIN, WIN, LOSS)
    sent = send(anna, fixture, card)
    assert (sent["outcome"], sent["card"], sent["totals"]) == ("pending", "unconfirmed", None)
    assert (teams.league.table("played"), teams.averages(), rated(anna)[0]) == ([(0,)] * 2, [], 0)
    assert send(anna, fixture, card) == sent
    assert boris.notices("type", "fixture")[-2:] == [
        (t, fixture["id"]) for t in ("fixture", "confirm")
    ]
    path = card_path(fixture, "confirm")
    assert anna.refused("POST", path, {"version": sent["version"]}) == "403 permission_denied"
    assert boris.refused("POST", path, {"version": fixture["version"]}) == "409 stale_version"

    done = confirm(boris, sent)
    assert (done["card"], done["totals"], rated(anna)[0]) == ("confirmed", [2, 1], 2)
    assert confirm(boris, sent) == done
    assert "Spring, round 1: the result stands: A 2 : 1 B. By Boris." in anna.notices("text")
    for captain in (anna, boris):
        other = teams.card(fixture, 0, 0, 0)
        assert refused(captain, done, other, reason="x") == "409 fixture_settled"
        assert (
            captain.refused("PUT", result_of(done), {"outcome": "void"}) == "403 permission_denied"
        )


@pytest.mark.parametrize("settled_by", ["first captain", "organiser", "giving way"])
def test_a_dispute(teams, fixture, anna, boris, olga, settled_by):
    first, second = teams.card(fixture, 0, 0, 1), teams.card(fixture, 0, 1, 1)
    disputed = send(boris, send(anna, fixture, first), second)
    assert (disputed["card"], disputed["sent_by"], disputed["outcome"]) == (
        "disputed",
        1,
        "pending",
    )
    assert [board["winner"] for board in disputed["disputed_boards"]] == [0, 0, 1]
    assert anna.notices("type")[-1] == "confirm"
    path = card_path(fixture, "confirm")
    assert boris.refused("POST", path, {"version": disputed["version"]}) == "403 permission_denied"
    if settled_by == "giving way":
        done, totals = send(boris, disputed, first), [2, 1]
    else:
        done, totals = confirm(olga if settled_by == "organiser" else anna, disputed), [1, 2]
    assert (done["card"], done["totals"], done["disputed_boards"]) == ("confirmed", totals, [])


def test_two_cards_that_agree_confirm_each_other(teams, fixture, anna, boris):
    card = teams.card(fixture, WIN, 0, 1)
    sent = send(anna, fixture, card)
    card[2]["players"][0].reverse()
    assert refused(boris, fixture, card) == "409 stale_version"
    assert send(boris, sent, card)["card"] == "confirmed"


def test_only_its_own_captains_touch_a_fixture(club, anna, boris, clara):
    teams = Teams(club, "ABC", captains={"A": anna, "B": boris, "C": clara})
    (fixture,) = teams.league.pair(1)
    card = teams.card(fixture, 0, 0, 0)
    assert (fixture["names"], refused(anna, fixture, card)) == (["B", "C"], "403 permission_denied")
    sent = send(boris, fixture, card)
    path = card_path(fixture, "confirm")
    assert anna.refused("POST", path, {"version": sent["version"]}) == "403 permission_denied"
    assert (
        clara.refused("POST", card_path(fixture, "match"), {"kind": "sheet"}) == "409 league_match"
    )
    teams.change("C", captain=None)
    assert clara.refused("POST", path, {"version": sent["version"]}) == "403 permission_denied"
    teams.change("C", captain=clara.id)
    assert clara.notices("type").count("confirm") == 2  # a new captain is asked too


def test_a_card_is_stored_whole_or_not_at_all(teams, fixture, olga, anna):
    (a1, a2, _a3), (b1, b2, _b3) = teams.squads.values()
    before, good = stored(), teams.card(fixture, WIN, WIN, WIN)
    pairs = [[a1, a2], [b1, b2]]
    for at, board, refusal in [
        (2, {"players": pairs, "totals": [90, 40]}, "400 impossible_score boards.2.totals"),
        (2, {"players": pairs, "totals": WIN, "winner": 0}, "400 invalid boards.2"),
        (2, {"players": pairs}, "400 required boards.2"),
        (2, {"players": [[a1], [b1, b2]], "winner": 0}, "400 invalid boards.2.players.0"),
        (2, {"players": [[a1, a1], [b1, b2]], "winner": 0}, "400 invalid boards.2.players.0"),
        (2, {"players": pairs[::-1], "winner": 0}, "400 invalid boards.2.players.0"),
        (2, {"players": pairs, "absent": [1]}, "400 invalid boards.2.players.1"),
        (1, {"players": [[a2], [b1]], "winner": 0}, "400 invalid boards.1.players.1"),
    ]:
        for person in (olga, anna):
            assert refused(person, fixture, [*good[:at], board, *good[at + 1 :]]) == refusal
    assert refused(olga, fixture, good[:2]) == "400 invalid boards"
    assert stored() == before


def test_a_short_handed_team(teams, fixture, olga):
    card = teams.card(fixture, LOSS, 0, 0)
    card[1:] = [{"players": [card[1]["players"][0], []], "absent": [1]}, {"absent": [0, 1]}]
    after = send(olga, fixture, card)
    assert (after["totals"], after["places"]) == ([1, 1], [1, 1])
    assert teams.averages() == [("Boris", 1, 1), ("Anna", 1, 0)]


def test_correcting_one_board_replays_the_ratings(club, olga, anna, boris, time_machine):
    teams = Teams(club, captains={"A": anna, "B": boris}, legs=2)
    teams.league.pair(1)
    sent = []
    for (fixture,) in teams.league.rounds():
        sent.append(send(olga, fixture, teams.card(fixture, WIN, WIN, WIN)))
        wait(time_machine, 60)
    first, before = sent[0], rated(anna)
    card = teams.card(first, LOSS, WIN, WIN)
    assert refused(olga, first, card) == "400 required reason"
    after = send(olga, first, card, reason="The wrong way round")
    assert [b["match"] for b in after["boards"]] == [b["match"] for b in first["boards"]]
    assert (after["totals"], after["played_at"]) == ([2, 1], first["played_at"])
    assert rated(anna)[1] < before[1]
    call_command("check_ratings")

    card[0]["players"][0] = teams.squads["A"][2:]
    card[1] = {"players": card[1]["players"], "winner": 0}
    after = send(olga, after, card, reason="It was not Anna")
    assert olga.get(f"/matches/{first['boards'][0]['match']}/")["status"] == "cancelled"
    assert (rated(anna)[0], len(olga.all("/matches/", status="finished"))) == (3, 5)
    call_command("check_ratings")

    moved = teams.league.report(after, totals=[2, 1], played_at="2020-01-01T12:00:00Z", reason="x")
    assert olga.get(f"/matches/{moved['boards'][0]['match']}/")["finished_at"].startswith("2020")
    cleared = teams.league.report(after, "pending", reason="Another night's")
    assert (cleared["card"], cleared["boards"], rated(anna)[0]) == (None, [], 2)
    call_command("check_ratings")


def test_a_card_has_the_time_at_which_it_was_sent(teams, fixture, anna, boris, time_machine):
    time_machine.move_to("2031-01-07 21:00Z", tick=False)
    sent = send(anna, fixture, teams.card(fixture, WIN, 0, 0))
    time_machine.move_to("2031-01-09 09:00Z", tick=False)
    assert confirm(boris, sent)["played_at"] == "2031-01-07T21:00:00Z"


def test_a_waiting_card_outlasts_a_withdrawal_and_gives_way_to_a_result(
    teams, fixture, anna, boris
):
    send(anna, fixture, teams.card(fixture, 0, 0, 0))
    teams.league.withdraw("B")
    ((now,),) = teams.league.rounds()
    path = card_path(fixture, "confirm")
    assert boris.refused("POST", path, {"version": now["version"]}) == "409 nothing_to_confirm"
    teams.league.reinstate("B")
    assert teams.league.rounds()[0][0]["sent_by"] == 0
    assert teams.league.report(fixture, "pending")["boards"] == []


def test_a_knockout_refuses_a_level_card_and_follows_a_correction(club, olga):
    teams = Teams(club, "ABCD", format="knockout", boards=[1, 1])
    semis = teams.league.pair(1)
    assert refused(olga, semis[0], teams.card(semis[0], 0, 1)) == "400 impossible_score boards"
    first, _second = (send(olga, semi, teams.card(semi, 0, 0)) for semi in semis)
    assert teams.league.pair(2)[0]["names"] == ["A", "B"]
    send(olga, first, teams.card(first, 1, 1), reason="x")
    assert teams.league.rounds()[1][0]["names"] == ["D", "B"]
