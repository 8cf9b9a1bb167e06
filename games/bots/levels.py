from collections.abc import Callable

from games.bots import easy, expert, steady
from games.bots.turn import Turn
from games.engine.moves import Move

LEVELS: dict[str, Callable[[Turn], Move]] = {
    "easy": easy.choose,
    "steady": steady.choose,
    "expert": expert.choose,
}
