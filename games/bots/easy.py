"""Knows the rules and nothing more: it lays any tile that fits, and draws when it must."""

from games.bots.turn import Turn
from games.engine.moves import DRAW, Move, Play


def choose(turn: Turn) -> Move:
    plays = [move for move in turn.view.legal_moves if isinstance(move, Play)]
    return turn.random.choice(plays) if plays else DRAW
