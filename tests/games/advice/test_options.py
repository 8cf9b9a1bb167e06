"""What every user of the advice relies on."""

from random import Random

import pytest

from games.advice.effort import GLANCE, Effort
from games.advice.network.model import trained_network
from games.advice.options import advise, chance_between_deals, has_choice
from games.engine.deal import Position
from games.engine.match import totals_after
from games.engine.moves import DRAW
from games.engine.rules import Rules
from games.engine.view import view
from games.engine.wall import shuffle
from tests.support.tables import random_table

pytestmark = pytest.mark.any_database
QUICK = Effort(guesses=32, turns=2, plays=3, margin=0.05, playouts=20)


def choices(rules, seats, random):
    position = Position.dealt(rules, seats, shuffle(rules, random))
    while not position.ending:
        if has_choice(view(position, position.turn)):
            yield position
        position = position.after(random.choice(position.legal_moves()))


@pytest.mark.parametrize("seed", range(40))
def test_every_legal_move_gets_a_chance_and_the_best_is_first(seed):
    (rules, seats), random = random_table(seed) if seed % 4 else (Rules(), 2), Random(seed)
    for position in [*choices(rules, seats, random)][:12:3]:
        seen, totals = view(position, position.turn), [rules.target // 2] * seats
        asked = random.choice(seen.legal_moves)
        advice = advise(seen, totals, QUICK, asked)
        moves, chances = zip(*advice.options, strict=True)
        assert sorted(map(str, moves)) == sorted(map(str, seen.legal_moves))
        assert sorted(chances, reverse=True) == [*chances]
        assert 0 <= chances[-1] <= chances[0] <= 1
        assert advise(seen, totals, QUICK, asked) == advice


def by_brute_force(position, seat, totals):
    if position.ending:
        scored = totals_after([position.score()], 2)
        return chance_between_deals(position.rules, [*map(int.__add__, totals, scored)], seat)
    found = [by_brute_force(position.after(m), seat, totals) for m in position.legal_moves()]
    return max(found) if position.turn == seat else min(found)


@pytest.mark.parametrize("rules", [Rules(), Rules(after_matador="either_half")])
def test_each_move_of_an_ending_has_its_exact_chance(rules):
    random, solved = Random(1), 0
    while solved < 15:
        for position in choices(rules, 2, random):
            if not position.boneyard and sum(map(len, position.hands)) <= 7:
                seat, totals = position.turn, [random.randrange(101), random.randrange(101)]
                advice = advise(view(position, seat), totals)
                assert advice.method == "exact"
                for move, chance in advice.options:
                    truth = by_brute_force(position.after(move), seat, totals)
                    assert chance == pytest.approx(truth, abs=1e-6)
                solved += 1


@pytest.mark.parametrize("rules", [Rules(), Rules(target=30), Rules(target=200), Rules(ends=1)])
def test_chances_are_between_equal_players(rules):
    level, ahead = [10, 10], [25, 10]
    assert chance_between_deals(rules, level, 0) == pytest.approx(0.5)
    mine, theirs = (chance_between_deals(rules, ahead, seat) for seat in (0, 1))
    assert (mine > 0.5, mine + theirs) == (True, pytest.approx(1))


def test_the_network_values_the_match_and_not_the_deal():
    position = next(choices(Rules(), 2, Random(3)))
    seen = view(position, position.turn)
    by_seat = ([90, 0], [0, 0], [0, 90]) if seen.turn == 0 else ([0, 90], [0, 0], [90, 0])
    ahead, level, behind = (advise(seen, t, GLANCE).options[0].chance for t in by_seat)
    assert ahead > 0.7 > level > 0.3 > behind


def test_the_weights_are_small():
    assert sum(array.nbytes for array in trained_network().arrays().values()) < 1_000_000


def test_a_forced_draw_has_a_chance_too():
    random = Random(0)
    position = Position.dealt(Rules(), 2, shuffle(Rules(), random))
    while position.legal_moves() != [DRAW]:
        position = position.after(random.choice(position.legal_moves()))
    ((move, chance),) = advise(view(position, position.turn), [0, 0], QUICK).options
    assert (move, 0.3 < chance < 0.7) == (DRAW, True)
