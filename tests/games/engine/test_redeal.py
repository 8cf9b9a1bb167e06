from collections import Counter
from random import Random

import pytest

from games.engine.deal import Position
from games.engine.redeal import redeal
from games.engine.rules import Rules
from games.engine.view import view
from games.engine.wall import require_whole, shuffle
from tests.support.tables import random_table

pytestmark = pytest.mark.any_database


def test_the_seat_cannot_tell_the_new_deal_from_the_old_under_any_rules():
    could_change = changed = 0
    for seed in range(100):
        (rules, seats), random = random_table(seed), Random(seed)
        wall, moves = shuffle(rules, random), []
        position = Position.dealt(rules, seats, wall)
        for _ in range(seed % 25):
            move = random.choice(position.legal_moves())
            if position.after(move).ending:
                break
            position, moves = position.after(move), [*moves, move]
        other = redeal(rules, seats, wall, moves, random)
        require_whole(other, rules)
        twin = Position.dealt(rules, seats, other)
        for move in moves:
            assert move in twin.legal_moves()
            twin = twin.after(move)
        assert view(twin, position.turn) == view(position, position.turn)
        held = sum(map(len, position.hands)) - len(position.hands[position.turn])
        if len(position.boneyard) >= 5 and held >= 5:
            could_change += 1
            changed += twin.hands != position.hands
    assert changed >= 0.95 * could_change > 30


def test_the_old_deal_leaves_no_trace():
    random = Random(1)
    wall = shuffle(Rules(), random)
    start = Position.dealt(Rules(), 2, wall)
    rival = 1 - start.turn
    held = Counter()
    for _ in range(100):
        other = redeal(Rules(), 2, wall, [], random)
        held.update({*Position.dealt(Rules(), 2, other).hands[rival]} - {*start.opened[rival]})
    assert len(held) >= 22
    assert max(held.values()) < 20
