"""The shuffled set, and the proof that it was not changed during play."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.rules import Rules
from games.engine.tiles import Tile, Tiles, whole_set, written


@dataclass
class IncompleteWall(ValueError):
    missing: Tiles
    surplus: Tiles


def shuffle(rules: Rules, random: Random) -> Tiles:
    return tuple(random.sample(whole_set(rules.tile_set), rules.set_size))


def require_whole(wall: Sequence[Tile], rules: Rules) -> None:
    given, wanted = Counter(wall), Counter(whole_set(rules.tile_set))
    if given != wanted:
        raise IncompleteWall(missing=tuple(wanted - given), surplus=tuple(given - wanted))


def write_wall(wall: Sequence[Tile]) -> str:
    return " ".join(written(wall))


def read_wall(text: str) -> Tiles:
    return tuple(map(Tile.read, text.split()))


def commitment(salt: str, written_wall: str) -> str:
    return hashlib.sha256(f"{salt}:{written_wall}".encode()).hexdigest()
