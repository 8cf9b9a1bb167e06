from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random

import pytest

from bench.arena import play_match
from games.advice.effort import Effort
from games.advice.options import advise
from games.bots import expert, master
from games.bots.levels import LEVELS
from games.bots.turn import Turn
from games.engine.deal import Position
from games.engine.line import Laid, Line, OpenEnd
from games.engine.rules import ALLOWED, Rules
from games.engine.tiles import Tile, whole_set
from games.engine.view import view
from games.engine.wall import read_wall, shuffle
from tests.support.tables import random_table

pytestmark = pytest.mark.any_database


@pytest.fixture
def quick(monkeypatch):
    """Gives a level that thinks with few playouts. `strong` is then the same as `expert`."""

    def level(name, playouts):
        monkeypatch.setattr(expert, "PLAYOUTS", playouts // 2)
        monkeypatch.setattr(master, "advise", partial(advise, effort=Effort(8, 1, 2, 1, playouts)))
        is_expert = name in ("strong", "expert")
        return partial(expert.choose, playouts=playouts) if is_expert else LEVELS[name]

    return level


DISTINCT = [level for level in LEVELS if level != "strong"]


@pytest.mark.parametrize("level", DISTINCT)
def test_it_finishes_matches_under_every_option(level, quick):
    """It has a real choice under every value of every option, and the arena finds each legal."""
    met, choose = defaultdict(set), quick(level, 6)
    for seed in range(80):
        rules, seats = random_table(seed)
        turns = []

        def bot(turn, turns=turns):
            turns.append(turn)
            return choose(turn)

        bots = [bot, *[LEVELS["easy"]] * (seats - 1)]
        totals = play_match(replace(rules, target=10), bots, seed)
        assert max((max(turn.totals) for turn in turns), default=0) < 10 <= max(totals)
        for option in ALLOWED if any(turn.view.legal_moves[1:] for turn in turns) else ():
            met[option].add(getattr(rules, option))
    choices = {option: set(values) for option, values in ALLOWED.items() if len(values) < 10}
    assert {option: met[option] for option in choices} == choices


def test_the_levels_are_in_order_of_strength(quick):
    def wins(level, rival):
        totals = (
            play_match(Rules(), [quick(level, 100), LEVELS[rival]], seed) for seed in range(40)
        )
        return sum(mine > theirs for mine, theirs in totals)

    assert wins("steady", "easy") >= 26
    assert wins("expert", "steady") >= 26


@pytest.mark.parametrize("level", DISTINCT)
def test_unseen_tiles_make_no_difference(level, quick):
    compared, choose = 0, quick(level, 40)
    for seed in range(40):
        (rules, seats), random = random_table(seed), Random(seed)
        wall, moves = shuffle(rules, random), []
        position = Position.dealt(rules, seats, wall)
        while not position.ending and len(moves) < 4:
            moves.append(random.choice(position.legal_moves()))
            position = position.after(moves[-1])
        rivals = (hand for seat, hand in enumerate(position.hands) if seat != position.turn)
        hidden = sorted({*chain(*rivals)} - {*chain(*position.opened)})
        if position.ending or not (hidden and position.boneyard):
            continue
        swap = {hidden[0]: position.boneyard[-1], position.boneyard[-1]: hidden[0]}
        twin = Position.dealt(rules, seats, tuple(swap.get(tile, tile) for tile in wall))
        for move in moves:
            twin = twin.after(move) if move in twin.legal_moves() else twin
        if view(twin, None) == view(position, None):  # the swap changed nothing public
            assert twin.hands != position.hands
            turns = [Turn(view(p, p.turn), [0] * seats, Random(seed)) for p in (position, twin)]
            assert choose(turns[0]) == choose(turns[1])
            compared += 1
    assert compared >= 15


def test_steady_keeps_its_matador_and_sheds_the_heavy_tile():
    start = Position.dealt(Rules(ends=1), 2, whole_set(6))
    line = Line((Laid(Tile(1, 1), 1, 1, 1),), (OpenEnd("right", (1,)),))
    position = replace(start, turn=0, line=line, hands=(read_wall("2-5 2-6 4-6"), read_wall("0-1")))
    assert str(LEVELS["steady"](Turn(view(position, 0), [0, 0], Random(0)))) == "4-6 right 4"
