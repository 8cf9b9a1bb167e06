"""The engine's rules of joining, as tables of bit masks. A set of tiles is one integer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

from games.engine.line import Line, OpenEnd, exposable, shown_by
from games.engine.rules import AfterMatador, Ends, Rules, TileSet
from games.engine.tiles import Tile, whole_set

Shows = tuple[tuple[int, ...], ...]


class Masks:
    """`ends` is always a number here: it stands for what the open ends show, in either order."""

    def __init__(self, rules: Rules) -> None:
        tiles = whole_set(rules.tile_set)
        self.bit = {tile: 1 << index for index, tile in enumerate(tiles)}
        self.pips = {self.bit[tile]: tile.pips for tile in tiles}
        self.whole_set = self.of(tiles)
        self.matadors = self.of(tile for tile in tiles if tile.is_matador(rules))

        free = OpenEnd("right", ())
        faces = {shown_by(t, half, rules) for t in tiles for half in exposable(t, free, rules)}
        pairs = list(combinations_with_replacement(sorted(faces), rules.ends))
        self.number = {shows: number for number, shows in enumerate(pairs)}
        # By ends, then by tile: the ends that laying it can leave.
        self.leaves = [
            {self.bit[tile]: left for tile in tiles if (left := self._leaves(shows, tile, rules))}
            for shows in pairs
        ]
        self.fits = [sum(leaves) for leaves in self.leaves]

    def of(self, tiles: Iterable[Tile]) -> int:
        return sum(self.bit[tile] for tile in tiles)

    def ends_of(self, line: Line) -> int:
        return self.number[tuple(sorted(end.shows for end in line.ends))]

    def pips_in(self, tiles: int) -> int:
        total, pips = 0, self.pips
        while tiles:
            tile = tiles & -tiles
            total += pips[tile]
            tiles ^= tile
        return total

    def _leaves(self, shows: Shows, tile: Tile, rules: Rules) -> tuple[int, ...]:
        left = {
            tuple(sorted((*shows[:end], shown_by(tile, half, rules), *shows[end + 1 :])))
            for end, face in enumerate(shows)
            for half in exposable(tile, OpenEnd("right", face), rules)
        }
        return tuple(sorted(self.number[ends] for ends in left))


def masks_for(rules: Rules) -> Masks:
    return _masks(rules.tile_set, rules.ends, rules.after_matador)


@lru_cache
def _masks(tile_set: TileSet, ends: Ends, after_matador: AfterMatador) -> Masks:
    return Masks(Rules(tile_set=tile_set, ends=ends, after_matador=after_matador))


def each_tile(tiles: int) -> Iterator[int]:
    while tiles:
        tile = tiles & -tiles
        yield tile
        tiles ^= tile
