import pytest
from django.core.management import call_command

from tests.support.teams import card_path, refused, send
from tests.support.worker import wait

pytestmark = pytest.mark.both_databases


@pytest.fixture
def league(club, anna, boris):
    return club.league("round_robin", [anna, boris], best_of=3, points={"per_board": 1})


def now(league):
    return league.rounds()[0][0]


def play_board(league, winner, loser):
    match = winner.expect(201, "POST", card_path(now(league), "match"), {"kind": "online"})
    assert (
        loser.expect(200, "POST", card_path(now(league), "match"), {"kind": "online"})["id"]
        == match["id"]
    )
    loser.do(match, "join")
    assert now(league)["boards"][-1]["won_by"] is None
    loser.do(match, "resign")
    return match["id"]


def test_boards_are_opened_until_one_side_has_a_majority(league, anna, boris):
    versions = [league.pair(1)[0]["version"]]
    for winner, loser in [(anna, boris), (boris, anna), (anna, boris)]:
        assert (now(league)["outcome"], len(anna.all("/me/fixtures/"))) == ("pending", 1)
        assert play_board(league, winner, loser) == now(league)["match"]
        versions.append(now(league)["version"])
    done = now(league)
    assert (done["outcome"], done["totals"], versions) == ("played", [2, 1], [1, 2, 3, 4])
    assert league.table("name", "points") == [("Anna", 4), ("Boris", 1)]
    assert anna.all("/me/fixtures/") == []
    assert (
        anna.refused("POST", card_path(done, "match"), {"kind": "sheet"}) == "409 fixture_settled"
    )
    assert league.do("POST", "close/")["status"] == "closed"


def test_a_cancelled_board_is_opened_again(league, anna, boris):
    league.pair(1)
    first = play_board(league, anna, boris)
    anna.do(anna.expect(201, "POST", card_path(now(league), "match"), {"kind": "online"}), "cancel")
    assert (now(league)["match"], len(now(league)["boards"])) == (first, 1)
    play_board(league, anna, boris)
    assert now(league)["totals"] == [2, 0]


def test_played_boards_outlast_a_postponement_and_a_withdrawal(league, anna, boris):
    league.pair(1)
    play_board(league, boris, anna)
    before = now(league)["version"]
    assert league.report(now(league), "postponed")["version"] == before + 1
    league.withdraw("Boris")
    assert (now(league)["totals"], boris.get("/me/")["matches"]) == ([2, 0], 1)
    league.reinstate("Boris")
    play_board(league, boris, anna)
    assert now(league)["totals"] == [0, 2]


def test_an_organisers_card(league, anna, boris, olga):
    league.pair(1)
    first = play_board(league, boris, anna)
    fixture = now(league)
    played, won = {"totals": fixture["boards"][0]["totals"]}, {"totals": [101, 3]}
    assert refused(anna, fixture, [won, won]) == "403 permission_denied"
    assert refused(olga, fixture, [played, won]) == "400 impossible_score boards"
    assert refused(olga, fixture, [won, won, won]) == "400 impossible_score boards"
    done = send(olga, fixture, [played, won, {"winner": 0}])
    assert (done["totals"], done["boards"][0]["match"]) == ([2, 1], first)
    assert done["version"] == fixture["version"] + 1
    bare = league.report(done, totals=[0, 2], reason="Another pair's card")
    assert (bare["boards"], bare["version"], anna.get("/me/")["matches"]) == (
        [],
        done["version"] + 1,
        0,
    )
    call_command("check_ratings")


@pytest.mark.parametrize("comes_back", [True, False])
def test_a_league_that_runs_itself_opens_each_board(club, anna, boris, time_machine, comes_back):
    time_machine.move_to("2027-01-05 18:00Z", tick=False)
    autorun = {"starts_at": "2027-01-05T18:01:00Z", "round_seconds": 600, "turn_seconds": 3600}
    league = club.league("knockout", [anna, boris], best_of=3, autorun=autorun)

    def anna_wins():
        match = {"id": now(league)["match"]}
        anna.do(match, "join"), boris.do(match, "join"), boris.do(match, "resign")

    wait(time_machine, 60)
    assert now(league)["ends_at"] == "2027-01-05T18:11:00Z"
    wait(time_machine, 540)
    anna_wins()
    for _look in range(4):
        wait(time_machine, 30)
    assert (now(league)["outcome"], len(now(league)["boards"])) == ("postponed", 2)
    if comes_back:
        anna_wins()
    else:
        anna.do({"id": now(league)["match"]}, "join")
    for _look in range(22):
        wait(time_machine, 30)
    assert (now(league)["outcome"], now(league)["totals"]) == (
        "played" if comes_back else "forfeit",
        [2, 0],
    )
    assert club.organiser.get(league.path)["status"] == "closed"
