"""A stored deal's position, without replaying the moves that were replayed a moment ago."""

from functools import lru_cache

from games.engine.deal import Position
from games.engine.moves import read_move
from games.engine.rules import Rules
from games.engine.wall import read_wall

DEALS_REMEMBERED = 1000
POSITIONS_KEPT = 3  # of each, since those who follow a deal are a move or two behind


def position_after(rules: Rules, seats: int, wall: str, moves: str) -> Position:
    """`moves` are one a line. What is remembered changes only the cost, never the answer."""
    known = _remembered(rules, seats, wall)
    made, position = next(pair for pair in tuple(known) if moves.startswith(pair[0]))
    if made != moves:
        for move in moves[len(made) :].splitlines():
            position = position.after(read_move(move))
        known[:-1] = [(moves, position), *known[:-1]][:POSITIONS_KEPT]
    return position


@lru_cache(DEALS_REMEMBERED)
def _remembered(rules: Rules, seats: int, wall: str) -> list[tuple[str, Position]]:
    """The newest first, and the deal's start always last."""
    return [("", Position.dealt(rules, seats, read_wall(wall)))]
