from datetime import timedelta

import pytest
from django.utils import timezone

from leagues.autorun.runner import look_at, run_due
from tests.support.clubs import who_plays
from tests.support.worker import wait

pytestmark = pytest.mark.both_databases
AUTORUN = {"starts_at": "2027-01-05T18:01:00Z", "round_seconds": 600, "turn_seconds": 3600}


@pytest.fixture
def people(time_machine, anna, boris, clara, dmitri):
    time_machine.move_to("2027-01-05 18:00Z", tick=False)
    dmitri.change(name="Dmitri")
    return {"A": anna, "B": boris, "C": clara, "D": dmitri}


@pytest.fixture
def started(club, people, time_machine):
    def started(format, autorun=(), **settings):
        league = club.league(format, people.values(), autorun=AUTORUN | dict(autorun), **settings)
        wait(time_machine, 59)
        assert league.rounds() == []
        wait(time_machine, 1)
        return league

    return started


def match_of(fixture):
    return {"id": fixture["match"]}


def sit(people, fixture, who=None):
    for name in who or [name[0] for name in fixture["names"]]:
        people[name].do(match_of(fixture), "join")


def first_wins(people, fixture):
    sit(people, fixture)
    people[fixture["names"][1][0]].do(match_of(fixture), "resign")


def absent(fixture):
    names = dict(zip(fixture["entries"], fixture["names"], strict=True))
    return fixture["outcome"], "".join(names[entry][0] for entry in fixture["absent"])


def test_a_swiss_pairs_invites_and_closes_itself(started, people, olga, time_machine):
    league = started("swiss", {"rounds": 2})
    (duty,) = people["A"].get("/me/agenda/")["items"]
    assert (duty["needs"], duty["deadline"]) == ("join", "2027-01-05T18:11:00Z")
    assert (duty["summary"]["created_by"], duty["summary"]["turn_seconds"]) == (olga.id, 3600)
    assert set(people["A"].notices("type")) == {"league", "fixture", "invited"}
    for number in (0, 1):
        for fixture in league.rounds()[number]:
            first_wins(people, fixture)
        wait(time_machine, 30)
        assert len(league.rounds()) == number + 1
        assert olga.get(league.path)["status"] == ["open", "closed"][number]
        wait(time_machine, 570)
    assert league.table("name", "points")[0] == ("Anna", 4)


@pytest.mark.parametrize("how", ["never joins", "cancels", "never moves"])
def test_a_no_show_forfeits_when_the_time_is_up(started, people, time_machine, how):
    league = started("swiss", {"turn_seconds": 60})
    fixture, untouched = league.rounds()[0]
    sit(people, fixture, "AC" if how == "never moves" else "A")
    loser = "C"
    if how == "cancels":
        people["C"].do(match_of(fixture), "cancel")
        again = people["C"].refused("POST", f"/fixtures/{fixture['id']}/match/", {"kind": "online"})
        assert again == "409 league_match"
    elif how == "never moves":
        loser = "AC"[people["A"].see(match_of(fixture))["turn"]]
    wait(time_machine, 599)
    assert league.rounds()[0][0]["outcome"] == "pending"
    wait(time_machine, 1)
    assert [*map(absent, league.rounds()[0])] == [("forfeit", loser), ("forfeit", "BD")]
    assert people["B"].see(match_of(untouched))["status"] == "cancelled"


def test_two_forfeits_running_withdraw_an_entry(started, people, olga, time_machine):
    league = started("round_robin")
    for number in range(2):
        for fixture in league.rounds()[number]:
            if "Dmitri" in fixture["names"]:
                sit(people, fixture, [name[0] for name in fixture["names"] if name != "Dmitri"])
            else:
                first_wins(people, fixture)
        assert not any(fixture["match"] for fixture in league.rounds()[number + 1])
        wait(time_machine, 600)
    assert [name for name, gone in league.table("name", "withdrawn") if gone] == ["Dmitri"]
    assert sorted(fixture["outcome"] for fixture in league.rounds()[2]) == ["forfeit", "pending"]


@pytest.mark.parametrize("format", ["swiss", "knockout"])
def test_a_match_in_play_is_postponed_and_a_knockout_waits_for_it(
    started, people, time_machine, format
):
    league = started(format)
    slow, quick = league.rounds()[0]
    sit(people, slow)
    first_wins(people, quick)
    wait(time_machine, 600)
    assert league.rounds()[0][0]["outcome"] == "postponed"
    assert len(league.rounds()) == (2 if format == "swiss" else 1)
    people["A"].do(match_of(slow), "resign")
    wait(time_machine, 30)
    assert league.rounds()[0][0]["outcome"] == "played"
    assert all(fixture["match"] for fixture in league.rounds()[1])


def test_at_tables_those_who_came_play_without_the_others(started, people, time_machine):
    league = started("tables", {"rounds": 1})
    sit(people, league.rounds()[0][0], "ABC")
    wait(time_machine, 600)
    (again,) = league.rounds()[0]
    assert absent(again) == ("postponed", "D")
    sit(people, again, "ABC")
    people["A"].do(match_of(again), "resign")
    assert league.rounds()[0][0]["places"] == [3, 1, 1, None]


@pytest.mark.parametrize("cause", ["paused", "down"])
def test_lost_time_is_given_back(started, people, time_machine, cause):
    league = started("swiss")
    wait(time_machine, 100)
    if cause == "paused":
        league.do("PATCH", "", {"autorun": {"paused": True}})
        wait(time_machine, 9 * 86400)
        assert (
            league.do("PATCH", "", {"autorun": {"paused": False}})["autorun"]["round_seconds"]
            == 600
        )
    else:
        time_machine.move_to(timezone.now() + timedelta(hours=5), tick=False)
        assert run_due()
    wait(time_machine, 499)
    first_wins(people, league.rounds()[0][0])
    assert len(league.rounds()) == 1
    wait(time_machine, 1)
    assert len(league.rounds()) == 2


def test_a_second_worker_changes_nothing_and_the_organiser_can_overrule(
    started, people, time_machine
):
    league = started("swiss")
    before = league.rounds()
    look_at(league.id, timezone.now())
    assert league.rounds() == before
    league.report(before[0][0], totals=[0, 101])
    league.report(before[0][1], "postponed")
    wait(time_machine, 599)
    assert [fixture["outcome"] for fixture in league.rounds()[0]] == ["played", "postponed"]
    league.do("PATCH", "", {"autorun": None})
    wait(time_machine, 3600)
    assert who_plays(league.rounds()[-1]) == who_plays(before[0])


def test_every_entry_needs_an_account(club, olga, people):
    league = club.league("swiss", ["Paper"])
    assert olga.refused("PATCH", league.path, {"autorun": AUTORUN}) == "400 account_needed autorun"
    running = club.league("swiss", autorun=AUTORUN)
    body = {"players": [club.add("Card")]}
    assert olga.refused("POST", f"{running.path}entries/", body) == "400 account_needed players"
    partial = {"autorun": {"paused": True}}
    assert olga.refused("PATCH", league.path, partial) == "400 required autorun.starts_at"
