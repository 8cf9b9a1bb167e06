from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from games.engine.view import View


@dataclass(frozen=True)
class Turn:
    """All that a bot is given."""

    view: View
    totals: Sequence[int]  # by seat
    random: Random
