"""The tiles on the table, and what fits their ends."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from games.engine.moves import End, Play
from games.engine.rules import AfterMatador, Rules, TileSet
from games.engine.tiles import Tile, whole_set


class Laid(NamedTuple):
    """A tile in the line. A crosswise one has neither a left nor a right half."""

    tile: Tile
    seat: int
    left: int | None
    right: int | None


class OpenEnd(NamedTuple):
    end: End
    shows: tuple[int, ...]

    @property
    def is_free(self) -> bool:
        return not self.shows


@dataclass(frozen=True, slots=True)
class Line:
    tiles: tuple[Laid, ...] = ()
    ends: tuple[OpenEnd, ...] = ()

    def plays(self, rules: Rules) -> Mapping[Tile, tuple[Play, ...]]:
        """Every tile of the set that fits, with each distinct way to lay it."""
        return _plays(
            self.ends or (OpenEnd("right", shows=()),), rules.tile_set, rules.after_matador
        )

    def fits(self, tile: Tile, rules: Rules) -> bool:
        return tile in self.plays(rules)

    def lay(self, play: Play, seat: int, rules: Rules) -> "Line":
        tile, outer = play.tile, play.exposes
        inner = None if outer is None else tile.other_half(outer)
        if play.end == "left":
            tiles = (Laid(tile, seat, outer, inner), *self.tiles)
        else:
            tiles = (*self.tiles, Laid(tile, seat, inner, outer))
        left = OpenEnd("left", shown_by(tiles[0].tile, tiles[0].left, rules))
        right = OpenEnd("right", shown_by(tiles[-1].tile, tiles[-1].right, rules))
        return Line(tiles, (left, right) if rules.ends == 2 else (right,))


@lru_cache(1024)
def _plays(
    ends: tuple[OpenEnd, ...], tile_set: TileSet, after_matador: AfterMatador
) -> Mapping[Tile, tuple[Play, ...]]:
    rules = Rules(tile_set=tile_set, after_matador=after_matador)  # all that fitting depends on
    plays = {
        tile: tuple(
            Play(tile, end.end, half) for end in ends for half in exposable(tile, end, rules)
        )
        for tile in whole_set(tile_set)
    }
    return {tile: ways for tile, ways in plays.items() if ways}


def exposable(tile: Tile, end: OpenEnd, rules: Rules) -> tuple[int | None, ...]:
    """The halves that the tile may leave open on this end; None lays it crosswise."""
    if tile.is_matador(rules):
        return tile.halves if rules.after_matador == "chosen_half" else (None,)
    if end.is_free:
        return tile.halves
    return tuple(
        half for half in tile.halves if rules.joining_sum - tile.other_half(half) in end.shows
    )


def shown_by(tile: Tile, outer_half: int | None, rules: Rules) -> tuple[int, ...]:
    if outer_half is not None:
        return (outer_half,)
    return tile.halves if rules.after_matador == "either_half" else ()
