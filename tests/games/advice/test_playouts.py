"""The expert's fast machinery, held to the engine."""

from functools import partial
from random import Random

import pytest

from games.advice.habits import distinct_plays
from games.advice.knowledge import Knowledge
from games.advice.masks import each_tile, masks_for
from games.advice.playout import Guess, Outcome, play_out
from games.advice.prospects import Prospects
from games.bots import expert
from games.bots.turn import Turn
from games.engine.deal import Position
from games.engine.moves import DRAW, Drew, Played
from games.engine.rules import Rules
from games.engine.view import view
from games.engine.wall import shuffle
from tests.support.tables import random_table

pytestmark = pytest.mark.any_database


def positions(rules, seats, random):
    position = Position.dealt(rules, seats, shuffle(rules, random))
    while not position.ending:
        yield position
        position = position.after(random.choice(position.legal_moves()))


def outcome_of(position, masks):
    return Outcome(
        [masks.of(hand) for hand in position.hands], position.emptied, position.ending == "out"
    )


@pytest.mark.parametrize("seed", range(120))
def test_a_playout_is_a_deal_that_the_engine_would_referee(seed):
    (rules, seats), random = random_table(seed), Random(seed)
    masks = masks_for(rules)
    position = start = random.choice(list(positions(rules, seats, random)))

    def plays():
        return distinct_plays(view(position, position.turn), masks)

    def draw_while_stuck():
        nonlocal position
        while position.legal_moves() == [DRAW]:
            position = position.after(DRAW)

    def habit(playable, hand, unseen, ends):
        nonlocal position
        draw_while_stuck()
        assert (hand, ends) == (
            masks.of(position.hands[position.turn]),
            masks.ends_of(position.line),
        )
        assert unseen == masks.whole_set ^ hand ^ masks.of(
            laid.tile for laid in position.line.tiles
        )
        offered = [
            (tile, left) for tile in each_tile(playable) for left in masks.leaves[ends][tile]
        ]
        assert sorted(offered) == sorted(plays())
        choice = random.choice(offered)
        position = position.after(plays()[choice])
        return choice

    first = random.choice([*plays(), *([None] if position.may_draw() else [])])
    position = position.after(plays()[first] if first else DRAW)
    truth = Guess([masks.of(hand) for hand in start.hands], [masks.bit[t] for t in start.boneyard])
    ends = masks.ends_of(start.line) if start.line.tiles else 0
    outcome = play_out(rules, masks, habit, truth, ends, start.turn, start.emptied, first)
    draw_while_stuck()
    assert position.ending
    assert outcome == outcome_of(position, masks)


@pytest.mark.parametrize("seed", range(80))
def test_guesses_agree_with_all_that_was_seen_and_allow_the_truth(seed):
    (rules, seats), random = random_table(seed), Random(seed)
    masks = masks_for(rules)
    for position in list(positions(rules, seats, random))[seed % 3 :: 3]:
        knowledge = Knowledge(view(position, position.turn), masks)
        guess = knowledge.guess(random)
        assert knowledge.emptied == position.emptied
        assert [hand.bit_count() for hand in guess.hands] == list(map(len, position.hands))
        assert sum(guess.hands) + sum(guess.boneyard) == masks.of(
            sum(position.hands, position.boneyard)
        )
        for seat, hand in enumerate(map(masks.of, position.hands)):
            assert masks.of(position.opened[seat]) & hand & ~guess.hands[seat] == 0
            slots = [slot for holder, slot in knowledge.slots if holder == seat]
            for count, slot in enumerate(slots, start=1):  # each is within the next
                assert (hand & slot).bit_count() >= count <= (guess.hands[seat] & slot).bit_count()
        assert guess.hands[position.turn] == masks.of(position.hands[position.turn])


def test_a_draw_proves_what_a_hand_lacks():
    masks, random, proofs = masks_for(Rules()), Random(0), 0
    for _ in range(20):
        deal = list(positions(Rules(), 2, random))
        for before, after in zip(deal, deal[2:], strict=False):
            if list(map(type, after.history[len(before.history) :])) == [Drew, Played]:
                guess = Knowledge(view(after, after.turn), masks).guess(random)
                assert not guess.hands[before.turn] & masks.fits[masks.ends_of(before.line)]
                proofs += 1
    assert proofs > 50


def by_brute_force(position, seat, worth):
    if position.ending:
        return worth(position)
    results = [by_brute_force(position.after(move), seat, worth) for move in position.legal_moves()]
    return max(results) if position.turn == seat else min(results)


def test_the_ending_is_solved_exactly():
    rules, random, solved = Rules(), Random(1), 0
    masks = masks_for(rules)

    def worth(prospects, position):
        return prospects.worth(outcome_of(position, masks))

    while solved < 40:
        for position in positions(rules, 2, random):
            if (
                not position.boneyard
                and sum(map(len, position.hands)) <= 8
                and position.legal_moves()[1:]
            ):
                seat, totals = position.turn, [random.randrange(101), random.randrange(101)]
                value = partial(
                    by_brute_force,
                    seat=seat,
                    worth=partial(worth, Prospects(rules, masks, totals, seat)),
                )
                move = expert.choose(Turn(view(position, seat), totals, random))
                assert value(position.after(move)) == value(position)
                solved += 1


def test_it_values_the_match_and_not_the_points():
    masks = masks_for(Rules())
    small, large = (Outcome([0, sum(list(masks.pips)[-n:])], (0,), True) for n in (1, 4))
    early, late = (Prospects(Rules(), masks, [total, 50], 0) for total in (0, 95))
    assert early.worth(small) < early.worth(large) < late.worth(small) == late.worth(large) == 1
