"""The tiles on the table, and what fits their ends."""

from dataclasses import dataclass
from typing import NamedTuple

from games.engine.moves import End, Play
from games.engine.rules import Rules
from games.engine.tiles import Tile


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

    def plays(self, tile: Tile, rules: Rules) -> list[Play]:
        """Every distinct way to lay the tile."""
        ends = self.ends or (OpenEnd("right", shows=()),)
        return [Play(tile, end.end, half) for end in ends for half in exposable(tile, end, rules)]

    def fits(self, tile: Tile, rules: Rules) -> bool:
        return not self.ends or any(exposable(tile, end, rules) for end in self.ends)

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
