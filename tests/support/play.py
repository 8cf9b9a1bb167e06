"""Playing matches through the API."""

import json
from pathlib import Path
from random import Random

DATA = Path(__file__).parent.parent / "data"
DEALS = [json.loads(line) for line in (DATA / "deals.jsonl").read_text().splitlines()]
EXAMPLE = DEALS[1]
WALL = EXAMPLE["wall"]


def as_body(move):
    """`3-5 left 3`, `2-5 right x` or `draw`, as JSON."""
    if move == "draw":
        return {"action": "draw"}
    tile, end, exposes = move.split()
    return {
        "action": "play",
        "tile": tile,
        "end": end,
        "exposes": None if exposes == "x" else int(exposes),
    }


def start(*people, **fields):
    """A match in play, as its creator sees it."""
    match = people[0].create(*people, **fields)
    for person in people[1:]:
        person.do(match, "join")
    return people[0].see(match)


def play_steps(match, people, steps):
    for step in steps:
        match = people[step["seat"]].move(match, as_body(step["move"]))
    return match


def play_on(match, people, until=lambda match: False, seed=0):
    random = Random(seed)
    while match["status"] == "playing" and not until(match):
        mover = people[match["table"]["turn"]]
        if not match["table"]["legal_moves"]:
            match = mover.see(match)
        match = mover.move(match, random.choice(match["table"]["legal_moves"]))
    return match


def beat(winner, loser, **fields):
    return loser.do(start(winner, loser, **fields), "resign")
