"""Has a club player's habits, and often forgets them."""

from games.bots import easy, steady
from games.bots.turn import Turn
from games.engine.moves import Move

ATTENTION = 0.5  # the share of its turns on which it thinks


def choose(turn: Turn) -> Move:
    return steady.choose(turn) if turn.random.random() < ATTENTION else easy.choose(turn)
