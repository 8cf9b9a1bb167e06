"""Many deals of the standard game for two, played side by side. A test holds them to the engine.

A tile is its number from 0 to 27, a set of tiles is a bit mask, and the open ends are one number,
all as in `masks.py`. Every array has a row for each deal.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.advice.masks import masks_for
from games.engine.line import Line
from games.engine.rules import Rules
from games.engine.tiles import whole_set

Array = NDArray[Any]

RULES = Rules()
MASKS = masks_for(RULES)
TILES = whole_set(RULES.tile_set)
PASS = len(TILES)  # stands for the tile of a turn in which nothing fits
NO_LINE = len(MASKS.fits)  # stands for the ends before the first tile is down
BITS = np.array([*MASKS.bit.values(), 0], np.uint32)
PIPS = np.array([tile.pips for tile in TILES], np.float32)
FITS = np.array([*MASKS.fits, MASKS.whole_set], np.uint32)


def _leaves() -> Array:
    """By the ends and a tile: the ends that laying it can leave, padded with -1."""
    table = np.full((NO_LINE + 1, PASS + 1, 4), -1, np.int8)
    for number, tile in enumerate(TILES):
        lead = Line().lay(Line().plays(RULES)[tile][0], 0, RULES)
        table[NO_LINE, number, 0] = MASKS.ends_of(lead)
        for ends, by_tile in enumerate(MASKS.leaves):
            left = by_tile.get(MASKS.bit[tile], ())
            table[ends, number, : len(left)] = left
    table[:, PASS, 0] = range(NO_LINE + 1)
    return table


LEAVES = _leaves()


def unpack(sets: Array, columns: int = PASS) -> Array:
    """Turns bit masks into rows of 0 and 1, with a column for each tile."""
    as_bytes = sets.astype("<u4").view(np.uint8)
    return np.unpackbits(as_bytes, bitorder="little").reshape(-1, 32)[:, :columns]


def pack(rows: Array) -> Array:
    return np.packbits(rows, axis=1, bitorder="little").view("<u4")[:, 0]


def count(sets: Array) -> Array:
    return np.bitwise_count(sets).astype(np.intp)


class Plays(NamedTuple):
    """Ways of laying a tile, in the order of their deals."""

    deal: Array
    tile: Array
    ends: Array

    def only(self, which: Array) -> "Plays":
        return Plays(self.deal[which], self.tile[which], self.ends[which])


@dataclass
class Deals:
    """The same seat is in turn in all of them, and `mine` is its hand.

    `my_places` and `their_places` hold what the table has learnt of the two hands. A seat that
    draws shows that nothing in its hand fitted, so the older a hidden tile is, the fewer tiles it
    can be. It is therefore enough to keep, for each tile of the set, how many of that hand's hidden
    tiles it could be: those are always the newest ones.
    """

    mine: Array
    theirs: Array
    boneyard: Array
    opened: Array  # the tiles that were shown to decide the lead
    order: Array  # a number for each tile: the boneyard is drawn from the lowest up
    ends: Array
    my_places: Array
    their_places: Array

    def __len__(self) -> int:
        return len(self.mine)

    def only(self, which: Array) -> "Deals":
        return Deals(**{name: array[which] for name, array in vars(self).items()})

    def draw(self) -> None:
        """Draws wherever nothing fits, until something does or the boneyard is empty."""
        fitting = FITS[self.ends]
        stuck = np.flatnonzero((self.mine & fitting == 0) & (self.boneyard != 0))
        boneyard, order, fitting = self.boneyard[stuck], self.order[stuck], fitting[stuck]
        last = np.where(unpack(boneyard & fitting), order, PASS).min(axis=1, keepdims=True)
        drawn = pack(order <= last) & boneyard
        self.mine[stuck] |= drawn
        self.boneyard[stuck] ^= drawn
        self.my_places[stuck] = after_drawing(self.my_places[stuck], fitting, count(drawn))

    def plays(self) -> Plays:
        """Returns every way to take the turn, after drawing. Each deal has at least one."""
        playable = self.mine & FITS[self.ends]
        playable[playable == 0] = 1 << PASS
        deal, tile = np.nonzero(unpack(playable, PASS + 1))
        leaves = LEAVES[self.ends[deal], tile]
        which, way = np.nonzero(leaves >= 0)
        return Plays(deal[which], tile[which], leaves[which, way].astype(np.intp))

    def lay(self, plays: Plays) -> None:
        """Makes one play in each deal, and gives the turn to the other seat."""
        bit = BITS[plays.tile]
        hidden = np.flatnonzero(bit & ~self.opened)
        self.my_places[hidden] = after_laying(self.my_places[hidden], plays.tile[hidden])
        self.mine, self.theirs, self.ends = self.theirs, self.mine ^ bit, plays.ends
        self.my_places, self.their_places = self.their_places, self.my_places

    def are_over(self) -> Array:
        is_out = (self.boneyard == 0) & ((self.mine == 0) | (self.theirs == 0))
        is_dead: Array = (self.mine | self.theirs | self.boneyard) & FITS[self.ends] == 0
        return is_dead | is_out  # type: ignore[no-any-return]

    def scores(self) -> Array:
        """Returns what the seat in turn scores if the deals end now, or less what it concedes."""
        mine, theirs = unpack(self.mine) @ PIPS, unpack(self.theirs) @ PIPS
        return (theirs * (mine < theirs) - mine * (theirs < mine)).astype(np.intp)


def after_drawing(places: Array, fitting: Array, drawn: Array) -> Array:
    """Nothing in the hand can fit, except the tile that was drawn last."""
    return np.where(unpack(fitting), 1, places + drawn[:, None]).astype(np.int8)


def after_laying(places: Array, tile: Array) -> Array:
    """The tile is taken for the oldest that it could be, which claims nothing false of the rest."""
    return places - (places >= np.take_along_axis(places, tile[:, None], axis=1))


def shuffled(number: int, random: np.random.Generator) -> Array:
    """Returns that many rows, each with the tiles' numbers in a random order."""
    return random.permuted(np.tile(np.arange(PASS, dtype=np.int8), (number, 1)), axis=1)


def new_deals(number: int, random: np.random.Generator) -> Deals:
    """Returns fresh deals, with the leader in turn."""
    wall = BITS[shuffled(number, random)[:, :6]]
    hands = wall[:, :3], wall[:, 3:]
    lead = np.subtract(*((unpack(hand.ravel()) @ PIPS).reshape(-1, 3) for hand in hands))
    shown = np.where(lead.any(axis=1), (lead != 0).argmax(axis=1), 2)
    is_first = lead[np.arange(number), shown] >= 0
    first, second = (hand.sum(axis=1, dtype=np.uint32) for hand in hands)
    is_shown = np.arange(3) <= shown[:, None]
    places = np.repeat((2 - shown).astype(np.int8)[:, None], PASS, axis=1)
    return Deals(
        mine=np.where(is_first, first, second),
        theirs=np.where(is_first, second, first),
        boneyard=np.uint32(MASKS.whole_set) ^ first ^ second,
        opened=((hands[0] | hands[1]) * is_shown).sum(axis=1, dtype=np.uint32),
        order=shuffled(number, random),
        ends=np.full(number, NO_LINE),
        my_places=places,
        their_places=places.copy(),
    )
