"""A club player's habits, with no search. The expert's playouts use them too."""

from collections.abc import Callable
from functools import lru_cache

from games.bots.masks import Masks, masks_for
from games.bots.turn import Turn
from games.engine.moves import DRAW, Move, Play
from games.engine.view import View

# What each habit is worth, in pips shed.
KEEPING_A_MATADOR = 5
EACH_ANSWER_DENIED = 5  # an unseen tile that would fit what is left open: few, and they must draw
HAVING_A_FOLLOW_UP = 6

# Given the playable tiles, the hand, the unseen tiles and the ends: a tile, and the ends it leaves.
Habit = Callable[[int, int, int, int], tuple[int, int]]


@lru_cache
def habit_for(masks: Masks) -> Habit:
    options = [
        {
            tile: tuple(
                (
                    masks.pips[tile] - (KEEPING_A_MATADOR if tile & masks.matadors else 0),
                    masks.fits[ends] & ~masks.matadors & ~tile,
                    (tile, ends),
                )
                for ends in left
            )
            for tile, left in leaves.items()
        }
        for leaves in masks.leaves
    ]

    def pick(playable: int, hand: int, unseen: int, ends: int) -> tuple[int, int]:
        best, here = -10_000, options[ends]
        while playable:
            tile = playable & -playable
            playable ^= tile
            for worth, answers, choice in here[tile]:
                worth -= EACH_ANSWER_DENIED * (answers & unseen).bit_count()
                if answers & hand:
                    worth += HAVING_A_FOLLOW_UP
                if worth > best:
                    best, chosen = worth, choice
        return chosen

    return pick


def distinct_plays(view: View, masks: Masks) -> dict[tuple[int, int], Play]:
    """By tile and the ends that it leaves; mirror images count once."""
    return {
        (masks.bit[move.tile], masks.ends_of(view.line.lay(move, view.turn, view.rules))): move
        for move in view.legal_moves
        if isinstance(move, Play)
    }


def choose(turn: Turn) -> Move:
    view, masks = turn.view, masks_for(turn.view.rules)
    plays = distinct_plays(view, masks)
    if not plays:
        return DRAW
    if not view.line.tiles:
        return max(
            plays.values(), key=lambda play: (not play.tile.is_matador(view.rules), play.tile.pips)
        )
    hand, ends = masks.of(view.hand or ()), masks.ends_of(view.line)
    unseen = masks.whole_set ^ hand ^ masks.of(laid.tile for laid in view.line.tiles)
    return plays[habit_for(masks)(hand & masks.fits[ends], hand, unseen, ends)]
