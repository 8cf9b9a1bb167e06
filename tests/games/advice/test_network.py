"""The network's deals, held to the engine, and its input, held to what a seat can see."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.advice.habits import distinct_plays
from games.advice.network.deals import MASKS, PASS, RULES, TILES, count, new_deals, unpack
from games.advice.network.features import chances_of_holding, features
from games.advice.network.guesses import Seen
from games.engine.deal import Position
from games.engine.moves import DRAW
from games.engine.view import view
from games.engine.wall import shuffle

pytestmark = pytest.mark.any_database


def true_deal(position):
    """One deal, with what the seat in turn has seen and the tiles where they really are."""
    deals = Seen(view(position, position.turn)).guesses(1, np.random.default_rng(0))
    deals.theirs[0] = MASKS.of(position.hands[1 - position.turn])
    deals.boneyard[0] = MASKS.of(position.boneyard)
    deals.order[0, [TILES.index(tile) for tile in position.boneyard]] = range(
        len(position.boneyard)
    )
    return deals


def turns(seed):
    random = Random(seed)
    position = Position.dealt(RULES, 2, shuffle(RULES, random))
    while not position.ending:
        if position.legal_moves() != [DRAW]:
            yield position
        position = position.after(random.choice(position.legal_moves()))


@pytest.mark.parametrize("seed", range(60))
def test_a_deal_goes_as_the_engine_referees_it(seed):
    random = Random(seed)
    position = Position.dealt(RULES, 2, shuffle(RULES, random))
    deals, seat = true_deal(position), position.turn
    while not position.ending:
        assert not deals.are_over()[0]
        deals.draw()
        if position.turn == seat and position.legal_moves() == [DRAW]:
            position = position.after(DRAW)
        plays, at = deals.plays(), 0
        if position.turn == seat and not position.ending:
            legal = distinct_plays(view(position, seat), MASKS)
            choices = [(1 << int(t), int(e)) for t, e in zip(plays.tile, plays.ends, strict=True)]
            assert sorted(choices) == sorted(legal)
            if position.boneyard:
                assert (features(deals, plays) == features(true_deal(position), plays)).all()
            at = random.randrange(len(choices))
            position = position.after(legal[choices[at]])
        else:
            assert plays.tile.tolist() == [PASS]
        deals.lay(plays.only([at]))
        seat = 1 - seat
    score = position.score()
    assert deals.are_over()[0]
    assert deals.scores()[0] == (score.points if seat in score.winners else -score.points)


def test_new_deals_are_led_and_opened_as_the_engines_are():
    random, deals = Random(1), new_deals(4000, np.random.default_rng(1))
    real = [Position.dealt(RULES, 2, shuffle(RULES, random)) for _ in range(4000)]
    pips = unpack(deals.mine) @ [tile.pips for tile in TILES]
    assert pips.mean() == pytest.approx(np.mean([p.pips[p.leader] for p in real]), abs=0.3)
    opened = np.mean([2 * len(position.opened[0]) for position in real])
    assert count(deals.opened).mean() == pytest.approx(opened, abs=0.04)
    assert (deals.my_places[:, 0] == count(deals.mine & ~deals.opened)).all()
    assert (count(deals.boneyard) == 22).all()


@pytest.mark.parametrize("seed", range(10))
def test_every_guess_gives_the_true_input_and_guesses_are_as_likely_as_it_says(seed):
    for position in turns(seed):
        truth = true_deal(position)
        guesses = Seen(view(position, position.turn)).guesses(1500, np.random.default_rng(seed))
        plays, holding = truth.plays(), chances_of_holding(truth)[0]
        assert (count(guesses.theirs) == len(position.hands[1 - position.turn])).all()
        assert unpack(guesses.theirs).mean(axis=0) == pytest.approx(holding, abs=0.06)
        assert holding[unpack(truth.theirs)[0] == 1].all()
        twin = replace(truth, theirs=guesses.theirs[:1], boneyard=guesses.boneyard[:1])
        assert (features(twin, plays) == features(truth, plays)).all()
