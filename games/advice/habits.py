"""A club player's habits, with no search. The `steady` bot and every playout use them."""

from collections.abc import Callable
from functools import lru_cache

from games.advice.masks import Masks
from games.engine.moves import Play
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


def choice_of(play: Play, view: View, masks: Masks) -> tuple[int, int]:
    """Returns the play's tile and the ends that it leaves. Mirror images have the same choice."""
    return masks.bit[play.tile], masks.ends_of(view.line.lay(play, view.turn, view.rules))


def distinct_plays(view: View, masks: Masks) -> dict[tuple[int, int], Play]:
    return {choice_of(m, view, masks): m for m in view.legal_moves if isinstance(m, Play)}
