"""The invariants of a deal, checked by a second, plainer reading of the rules."""

from itertools import chain, pairwise, product
from random import Random

import pytest

from games.engine.deal import Position
from games.engine.moves import DRAW, Drew, Offer, Passed, Play
from games.engine.referee import IllegalMove, judge
from games.engine.rules import ALLOWED
from games.engine.tiles import whole_set
from games.engine.view import view
from games.engine.wall import shuffle
from tests.support.tables import random_table

pytestmark = pytest.mark.any_database
SEEDS = range(200)


def test_the_tables_use_every_option():
    tables = [random_table(seed) for seed in SEEDS]
    assert {seats for _, seats in tables} == {2, 3, 4}
    for option in ALLOWED.keys() - {"target", "hand_size"}:
        assert {getattr(rules, option) for rules, _ in tables} == set(ALLOWED[option])


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_keeps_the_invariants(seed):
    (rules, seats), random = random_table(seed), Random(seed)
    wall = shuffle(rules, random)
    position = Position.dealt(rules, seats, wall)
    for _ in range(2 * len(wall)):  # each tile is drawn once and played once, at most
        legal = position.legal_moves()
        assert len(set(legal)) == len(legal) > 0
        check_refereeing(position, legal, random)
        before, position = position, position.after(random.choice(legal))
        check_tiles(position, wall)
        check_passes(before, position)
        check_view(position, random.choice([None, *range(seats)]))
        if position.ending:
            break
    check_ending(position)


def verdict(position, seat, request):
    try:
        return judge(position, seat, request)
    except IllegalMove as illegal:
        return illegal.fault


def plays_by_the_book(position, tile):
    rules, ends = position.rules, position.line.ends
    seven = rules.tile_set + 1
    if tile.pips in (0, seven):
        halves = set(tile) if rules.after_matador == "chosen_half" else {None}
        return {
            Play(tile, end, half) for end in [e.end for e in ends] or ["right"] for half in halves
        }
    return {
        Play(tile, end, outer)
        for end, shows in ends or [("right", ())]
        for inner, outer in (tile, tile[::-1])
        if not shows or any(inner + half == seven for half in shows)
    }


def check_refereeing(position, legal, random):
    rules, seat = position.rules, position.turn
    hand = position.hands[seat]
    plays = {play for tile in hand for play in plays_by_the_book(position, tile)}
    if not position.line.tiles and rules.opening == "highest_double":
        held = list(chain(*position.hands))
        lead = max([t for t in held if t.low == t.high] or held, key=lambda t: (t.pips, t.high))
        plays = {play for play in plays if play.tile == lead}
    assert plays == set(legal) - {DRAW}

    for tile in random.sample(hand, min(3, len(hand))):
        for end, exposes in product([None, "left", "right"], [None, *tile, (tile.high + 1) % 13]):
            meant = [
                p
                for p in plays
                if p.tile == tile and end in (None, p.end) and exposes in (None, p.exposes)
            ]
            expected = "ambiguous_move" if meant[1:] else meant[0] if meant else "tile_does_not_fit"
            assert verdict(position, seat, Offer(tile, end, exposes)) == expected
    for play in plays:
        assert verdict(position, seat, Offer(*play)) == play
    stranger = random.choice([tile for tile in whole_set(12) if tile not in hand])
    assert verdict(position, seat, Offer(stranger)) == "tile_not_in_hand"
    assert verdict(position, (seat + 1) % len(position.hands), DRAW) == "not_your_turn"

    wants_to = {
        "when_stuck": not plays,
        "keep_matador": all(play.tile.is_matador(rules) for play in plays),
        "any_time": True,
    }[rules.drawing]
    expected = DRAW if wants_to and position.line.tiles else "must_play"
    if len(position.boneyard) == rules.reserve:
        expected = "boneyard_empty"
    assert verdict(position, seat, DRAW) == expected
    assert (DRAW in legal) == (expected == DRAW)


def check_tiles(position, wall):
    rules, line = position.rules, position.line.tiles
    everywhere = chain(*position.hands, position.boneyard, (laid.tile for laid in line))
    assert sorted(everywhere) == sorted(wall)
    assert position.boneyard == wall[len(wall) - len(position.boneyard) :]
    assert len(position.boneyard) >= rules.reserve
    for left, right in pairwise(line):
        if not left.tile.is_matador(rules) and not right.tile.is_matador(rules):
            assert left.right + right.left == rules.tile_set + 1


def check_passes(before, after):
    for happening in after.history[len(before.history) :]:
        if isinstance(happening, Passed):
            assert not after.drawable
            assert not any(plays_by_the_book(after, tile) for tile in after.hands[happening.seat])
        if isinstance(happening, Drew):
            assert not any(plays_by_the_book(after, tile) for tile in happening.tiles[:-1])


def check_view(position, seat):
    hidden = {*chain(*position.hands, position.boneyard)} - {*chain(*position.opened)}
    hidden -= set() if seat is None else set(position.hands[seat])
    shown = repr(view(position, seat))
    assert not [tile for tile in hidden if repr(tile) in shown]


def check_ending(position):
    held, rules = list(chain(*position.hands)), position.rules
    assert position.ending
    if position.ending == "out":
        assert not position.drawable or rules.going_out == "at_once"
        assert any(not position.hands[seat] for seat in position.score().winners)
    else:
        assert (position.ending == "closed") == bool(position.drawable)
        assert position.ending == "blocked" or rules.dead_line == "count"
        unplayed = held + list(position.boneyard if position.drawable else ())
        assert not any(plays_by_the_book(position, tile) for tile in unplayed)
    assert position.legal_moves() == []
