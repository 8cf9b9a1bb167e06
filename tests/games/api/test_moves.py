from datetime import datetime

import pytest

from tests.support.people import at
from tests.support.play import DEALS, EXAMPLE, WALL, as_body, play_on, play_steps, start


@pytest.fixture
def match(anna, boris):
    return start(anna, boris, walls=[WALL])


@pytest.mark.parametrize("ends", [1, 2])
def test_the_example_deal_scores_twelve(anna, boris, ends):
    match = start(anna, boris, walls=[WALL], rules={"ends": ends})
    match = play_steps(match, [anna, boris], EXAMPLE["steps"])
    assert match["deals"] == [
        {"number": 1, "ending": "blocked", "pips": [4, 12], "winners": [0], "points": 12}
    ]
    assert [seat["total"] for seat in match["seats"]] == [12, 0]
    assert match["table"]["deal"] == 2


@pytest.mark.parametrize("case", DEALS[2::8])
def test_a_reference_deal_through_the_api(anna, boris, clara, dmitri, case):
    people = [anna, boris, clara, dmitri][: case["seats"]]
    match = start(*people, rules=case["rules"], walls=[case["wall"]])
    for step in case["steps"]:
        legal = people[step["seat"]].see(match)["table"]["legal_moves"]
        assert sorted(legal, key=str) == sorted(map(as_body, step["legal"]), key=str)
        match = play_steps(match, people, [step])
    assert anna.get(at(match, "deals", 1)).items() >= case["result"].items()


def test_a_whole_match_ends_at_the_target(anna, boris, clara):
    match = play_on(start(anna, boris, clara), [anna, boris, clara])
    totals = [seat["total"] for seat in match["seats"]]
    assert (match["finish_reason"], sum(total >= 101 for total in totals)) == ("target", 1)
    assert sum(totals) == sum(deal["points"] for deal in match["deals"])
    events = anna.events(match)
    assert [event["number"] for event in events] == list(range(1, match["version"] + 1))
    assert (events[-1]["type"], events[-1]["totals"]) == ("match_finished", totals)
    assert anna.get("/leaderboard/")["results"][0]["points"] == max(totals)


def test_the_table(anna, boris, match):
    anna.move(match, {"action": "play", "tile": "4 — 0", "exposes": 4})
    table = boris.see(match)["table"]
    assert table["line"] == [{"tile": "0-4", "seat": 0, "left": 0, "right": 4}]
    assert [(end["end"], end["shows"]) for end in table["ends"]] == [("left", [0]), ("right", [4])]
    assert (table["hand"], table["hand_sizes"], table["boneyard"]) == (
        ["1-2", "1-3", "2-3"],
        [2, 3],
        22,
    )
    assert anna.see(match)["table"]["legal_moves"] == []


def test_refusals_come_in_order_and_change_nothing(anna, boris, clara, match):
    def refused(person, version, **move):
        body = {"version": version, "action": "play" if move else "draw", **move}
        return person.refused("POST", at(match, "moves"), body)

    now = match["version"]
    assert refused(clara, 1) == "403 not_seated"
    assert refused(boris, 1) == refused(anna, now + 1) == "409 stale_version"
    assert refused(boris, now, tile="5-5") == "409 not_your_turn"
    assert refused(anna, now, tile="1-2") == "409 tile_not_in_hand"
    assert refused(anna, now, tile="0-4", end="left") == "409 tile_does_not_fit"
    assert refused(anna, now, tile="0-4", exposes=5) == "409 tile_does_not_fit"
    assert refused(anna, now, tile="0-4") == "409 ambiguous_move"
    assert refused(anna, now) == "409 must_play"
    assert refused(anna, now, end="right") == "400 required tile"
    assert refused(anna, now, action="draw", tile="0-4") == "400 invalid tile"
    assert refused(anna, None) == "400 null version"
    assert anna.see(match) == match
    anna.do(match, "resign")
    assert refused(anna, 1) == "409 match_not_playing"


def test_drawing_from_an_empty_boneyard(anna, boris, match):
    match = play_steps(match, [anna, boris], EXAMPLE["steps"][:-1])
    body = {"version": match["version"], "action": "draw"}
    assert boris.refused("POST", at(match, "moves"), body) == "409 boneyard_empty"


def test_every_move_can_be_repeated_by_its_maker_even_after_the_match(anna, boris, match):
    people, sent = [anna, boris], []
    for step in EXAMPLE["steps"][:9]:
        sent.append((step["seat"], {"version": match["version"], **as_body(step["move"])}))
        match = play_steps(match, people, [step])
    final = anna.do(match, "resign")
    for seat, body in sent:
        assert people[seat].do(match, "moves", body)["version"] == final["version"]
        assert people[1 - seat].refused("POST", at(match, "moves"), body) == "409 match_not_playing"


def test_another_move_at_an_old_version_is_stale(anna, match):
    anna.move(match, as_body("0-4 right 4"))
    body = {"version": match["version"], **as_body("0-4 right 0")}
    assert anna.refused("POST", at(match, "moves"), body) == "409 stale_version"


def test_a_draw_does_not_restart_the_clock(anna, boris, match, time_machine):
    time_machine.move_to(datetime.fromisoformat(match["created_at"]), tick=False)
    match = play_steps(match, [anna, boris], EXAMPLE["steps"][:6])
    time_machine.shift(10)
    drawn = anna.move(match, {"action": "draw"})
    assert drawn["table"]["deadline"] == match["table"]["deadline"]
    assert (
        anna.move(drawn, as_body("3-5 right 3"))["table"]["deadline"] > match["table"]["deadline"]
    )
