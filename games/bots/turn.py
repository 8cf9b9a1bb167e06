from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.view import View

FULL_EFFORT = 3000


@dataclass(frozen=True)
class Turn:
    """All that a bot is given."""

    view: View
    totals: Sequence[int]  # by seat
    random: Random
    playouts: int = FULL_EFFORT  # a count and not a time, so that a seed repeats a game
