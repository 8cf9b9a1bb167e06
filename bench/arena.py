"""Whole matches between bots, refereed by the engine, with no server."""

from collections.abc import Callable, Sequence
from random import Random

from games.bots.turn import Turn
from games.engine.deal import Position
from games.engine.match import target_reached, totals_after
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.scoring import Score
from games.engine.view import view
from games.engine.wall import shuffle

Bot = Callable[[Turn], Move]


def play_match(rules: Rules, bots: Sequence[Bot], seed: int) -> list[int]:
    """The totals. The walls depend on the seed alone, whoever sits where."""
    walls, thoughts = Random(f"walls {seed}"), Random(f"thoughts {seed}")
    scores: list[Score] = []
    while not target_reached(rules, totals := totals_after(scores, len(bots))):
        position = Position.dealt(rules, len(bots), shuffle(rules, walls))
        while not position.ending:
            seen = view(position, position.turn)
            move = bots[position.turn](Turn(seen, totals, thoughts))
            if move not in seen.legal_moves:
                raise ValueError(f"{move} is illegal")
            position = position.after(move)
        scores.append(position.score())
    return totals
