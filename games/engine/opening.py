"""Filling the hands and finding the leader."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from games.engine.rules import Rules
from games.engine.tiles import Tile, Tiles


@dataclass(frozen=True, slots=True, repr=False)
class Start:
    hands: tuple[Tiles, ...]
    boneyard: Tiles
    opened: tuple[Tiles, ...]
    leader: int
    forced_lead: Tile | None


def open_deal(rules: Rules, seats: int, wall: Tiles) -> Start:
    tiles = iter(wall)
    opened: list[list[Tile]] = [[] for _ in range(seats)]
    forced_lead = None
    if rules.opening == "open_tile":
        leader = _open_tiles(opened, tiles, rules)
    hands = tuple(
        tuple(sorted([*shown, *islice(tiles, rules.hand_size - len(shown))])) for shown in opened
    )
    if rules.opening == "highest_double":
        held = ((tile, seat) for seat, hand in enumerate(hands) for tile in hand)
        forced_lead, leader = max(held, key=lambda holding: lead_rank(holding[0]))
    return Start(hands, tuple(tiles), tuple(map(tuple, opened)), leader, forced_lead)


def lead_rank(tile: Tile) -> tuple[bool, int, int]:
    """Under `highest_double` the tile that ranks highest must be led."""
    return tile.is_double, tile.pips, tile.high


def _open_tiles(opened: list[list[Tile]], tiles: Iterator[Tile], rules: Rules) -> int:
    tied = list(range(len(opened)))
    while len(tied) > 1 and len(opened[tied[0]]) < rules.hand_size:
        for seat in tied:
            opened[seat].append(next(tiles))
        heaviest = max(opened[seat][-1].pips for seat in tied)
        tied = [seat for seat in tied if opened[seat][-1].pips == heaviest]
    return tied[0]
