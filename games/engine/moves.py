"""What a player can do, and what then happens at the table."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from games.engine.tiles import Tile, Tiles

End = Literal["left", "right"]


class Play(NamedTuple):
    tile: Tile
    end: End
    exposes: int | None  # None when the tile lies crosswise

    def __str__(self) -> str:
        return f"{self.tile} {self.end} {'x' if self.exposes is None else self.exposes}"


@dataclass(frozen=True, slots=True)
class Draw:
    def __str__(self) -> str:
        return "draw"


DRAW = Draw()
Move = Play | Draw


@lru_cache(1024)
def read_move(text: str) -> Move:
    """The inverse of `str(move)`: `draw`, `3-5 left 3` or `2-5 right x`."""
    if text == "draw":
        return DRAW
    tile, end, exposes = text.split()
    ends: dict[str, End] = {"left": "left", "right": "right"}
    return Play(Tile.read(tile), ends[end], None if exposes == "x" else int(exposes))


@dataclass(frozen=True, slots=True)
class Offer:
    """A play as a player states it, who may leave out what is obvious."""

    tile: Tile
    end: End | None = None
    exposes: int | None = None

    def describes(self, play: Play) -> bool:
        return (
            self.tile == play.tile
            and self.end in (None, play.end)
            and self.exposes in (None, play.exposes)
        )


def as_request(move: Move) -> Offer | Draw:
    return Offer(*move) if isinstance(move, Play) else move


@dataclass(frozen=True, slots=True)
class Played:
    seat: int
    play: Play


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    count: int
    tiles: Tiles | None  # None in another seat's view


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int


Happening = Played | Drew | Passed
