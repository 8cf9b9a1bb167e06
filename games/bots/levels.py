"""The bots, from the weakest to the strongest. Each has one strength, however busy the service."""

from collections.abc import Callable
from functools import partial

from games.bots import casual, easy, expert, master, steady
from games.bots.turn import Turn
from games.engine.moves import Move

LEVELS: dict[str, Callable[[Turn], Move]] = {
    "easy": easy.choose,
    "casual": casual.choose,
    "steady": steady.choose,
    "strong": partial(expert.choose, playouts=8),
    "expert": expert.choose,
    "master": master.choose,
}
