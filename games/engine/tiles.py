"""Tiles, and how they are written."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from games.engine.rules import TILE_SETS, Rules

_WRITTEN = re.compile(r"\s*([0-9]{1,2})\s*[-:|‐‑‒–—−]\s*([0-9]{1,2})\s*")


class UnreadableTile(ValueError):
    """The text is not a tile of any set."""


class Tile(NamedTuple):
    low: int
    high: int

    @classmethod
    def read(cls, text: str) -> "Tile":
        """Accepts `1-3`, `3-1`, `3:1`, `3|1` and `3 — 1`."""
        if written := _WRITTEN.fullmatch(text):
            low, high = sorted(map(int, written.groups()))
            if high <= max(TILE_SETS):
                return cls(low, high)
        raise UnreadableTile

    def __str__(self) -> str:
        return f"{self.low}-{self.high}"

    @property
    def pips(self) -> int:
        return self.low + self.high

    @property
    def is_double(self) -> bool:
        return self.low == self.high

    @property
    def halves(self) -> tuple[int, ...]:
        """Its distinct halves."""
        return (self.low,) if self.is_double else (self.low, self.high)

    def other_half(self, half: int) -> int:
        return self.pips - half

    def is_matador(self, rules: Rules) -> bool:
        return self.pips in (0, rules.joining_sum)


Tiles = tuple[Tile, ...]


@cache
def whole_set(highest_half: int) -> Tiles:
    halves = range(highest_half + 1)
    return tuple(Tile(low, high) for low in halves for high in halves if low <= high)


def pips_in(tiles: Iterable[Tile]) -> int:
    return sum(tile.pips for tile in tiles)


def written(tiles: Iterable[Tile]) -> list[str]:
    return list(map(_spelling, tiles))


@cache
def _spelling(tile: Tile) -> str:
    return str(tile)
