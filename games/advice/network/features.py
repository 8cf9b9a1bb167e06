"""The network's input: a position just after a play, as the seat that made it knows it.

Of the other hand and the boneyard it reads only their sizes, the opened tiles, and which tiles are
in one or the other. A test moves hidden tiles between the two, and gets the same input.
"""

from itertools import accumulate

import numpy as np

from games.advice.network.deals import (
    BITS,
    FITS,
    MASKS,
    NO_LINE,
    PASS,
    PIPS,
    RULES,
    TILES,
    Array,
    Deals,
    Plays,
    count,
    unpack,
)

_FITTING = unpack(FITS).T.astype(np.float32)  # by tile and ends
_NUMBERS = range(RULES.tile_set + 1)
# By tile, and with a last row for a pass: the numbers that it carries, whether it is a matador, and
# its pips. They are scaled so that a hand's sums are near 1.
_TRAITS = np.zeros((PASS + 1, len(_NUMBERS) + 2), np.float32)
_TRAITS[:PASS] = [
    [
        *(number in tile and not tile.is_matador(RULES) for number in _NUMBERS),
        2 * tile.is_matador(RULES),
        pips / 15,
    ]
    for tile, pips in zip(TILES, PIPS, strict=True)
]
_TRAITS /= 2
# By the ends: the tiles that fit each of the two.
_EACH_END = np.array(
    [[MASKS.fits[MASKS.number[face, face]] for face in faces] for faces in MASKS.number], np.uint32
)

# The widths of the input's parts. A count is one-hot, and its last column stands for any more.
_PARTS = {
    "mine": PASS,
    "theirs": PASS,
    "boneyard": PASS,
    "my traits": _TRAITS.shape[1],
    "their traits": _TRAITS.shape[1],
    "boneyard's traits": _TRAITS.shape[1],
    "chances": 9,
    "ends": NO_LINE,
    "my size": 12,
    "their size": 12,
    "boneyard's size": 16,
    "mine at the worse end": 3,
    "mine at the better end": 5,
    "unseen that fit": 10,
}
_STARTS = dict(zip(_PARTS, accumulate(_PARTS.values(), initial=0), strict=False))
_AT = {name: slice(start, start + _PARTS[name]) for name, start in _STARTS.items()}
WIDTH = sum(_PARTS.values())


def chances_of_holding(deals: Deals) -> Array:
    """Returns each tile's chance of being in the other hand.

    The hidden tiles are filled from the oldest, each evenly from those that it could be. The older
    ones are always among those, so the number to choose from does not depend on what was chosen.
    """
    hidden = count(deals.theirs & ~deals.opened)
    places = deals.their_places * unpack((deals.theirs | deals.boneyard) & ~deals.opened)
    width = int(hidden.max(initial=0)) + 1
    cells = places + np.arange(0, len(deals) * width, width)[:, None]
    exactly = np.bincount(cells.ravel(), minlength=len(deals) * width).reshape(-1, width)
    at_least = exactly.astype(np.float32) @ np.tri(width, dtype=np.float32)
    choices = at_least + (np.arange(width) - hidden[:, None]).astype(np.float32)
    passed_over = 1 - 1 / np.maximum(choices, 1)
    passed_over[:, 0] = 1
    held: Array = 1 - passed_over.cumprod(axis=1).ravel()[cells]
    return held + unpack(deals.theirs & deals.opened)


def features(deals: Deals, plays: Plays) -> Array:
    """Returns a row for each play."""
    unseen, their_size, left = (
        deals.theirs | deals.boneyard,
        count(deals.theirs),
        count(deals.boneyard),
    )
    theirs = chances_of_holding(deals)
    boneyard = unpack(unseen) - theirs
    shared = np.zeros((len(deals), WIDTH), np.float32)
    shared[:, _AT["mine"]] = unpack(deals.mine)
    shared[:, _AT["theirs"]], shared[:, _AT["boneyard"]] = theirs, boneyard
    shared[:, _AT["their traits"]] = theirs @ _TRAITS[:PASS]
    shared[:, _AT["boneyard's traits"]] = boneyard @ _TRAITS[:PASS]
    _mark(shared, "their size", their_size)
    _mark(shared, "boneyard's size", left)

    deal, tile, ends = plays
    rows = shared.take(deal, axis=0)
    hand = deals.mine[deal] ^ BITS[tile]
    rows[:, _AT["mine"]] = mine = unpack(hand).astype(np.float32)
    rows[:, _AT["my traits"]] = mine @ _TRAITS[:PASS]
    first, second = count(hand & _EACH_END[ends, 0]), count(hand & _EACH_END[ends, 1])
    answers = count(unseen[deal] & FITS[ends])
    _mark(rows, "ends", ends)
    _mark(rows, "my size", count(hand))
    _mark(rows, "mine at the worse end", np.minimum(first, second))
    _mark(rows, "mine at the better end", np.maximum(first, second))
    _mark(rows, "unseen that fit", answers)

    def over_fitting(by_tile: Array) -> Array:
        return (by_tile @ _FITTING).ravel()[deal * (NO_LINE + 1) + ends]  # type: ignore[no-any-return]

    held = over_fitting(theirs)
    size, left = (array.astype(np.float32)[deal] for array in (np.maximum(their_size, 1), left))
    # These are two estimates of the chance that nothing of theirs fits, and they err differently.
    stuck = np.exp(over_fitting(np.log(1.0001 - theirs)))
    stuck_too = np.maximum(1 - held / size, 0) ** size
    draws_all = np.exp(over_fitting(np.log(1.0001 - boneyard)))
    draws = (left + 1) / (answers - held + 1) / 4
    is_dead = (answers == 0) & (first + second == 0)
    chances = (held / 2, stuck, stuck_too, draws_all, stuck * draws_all, draws, stuck * draws)
    rows[:, _AT["chances"]] = np.array([*chances, left / 10, is_dead], np.float32).T
    return rows


def _mark(rows: Array, part: str, values: Array) -> None:
    columns = _STARTS[part] + np.minimum(values, _PARTS[part] - 1)
    rows.ravel()[np.arange(0, rows.size, WIDTH) + columns] = 1
