"""Guesses the hidden tiles, plays each guess out by habit, and takes the move that does best."""

import math
from contextlib import suppress

from games.bots.endgame import Solver, TooDeep
from games.bots.knowledge import Knowledge
from games.bots.masks import masks_for
from games.bots.playout import Choice, play_out
from games.bots.prospects import Prospects
from games.bots.steady import distinct_plays, habit_for
from games.bots.turn import Turn
from games.engine.moves import DRAW, Move

POSITIONS_A_PLAYOUT = 15  # the solver's positions that cost about as much as one playout
STANDARD_SET = 28


def choose(turn: Turn) -> Move:
    view, masks = turn.view, masks_for(turn.view.rules)
    plays = distinct_plays(view, masks)
    moves: dict[Choice, Move] = {}
    moves.update(plays.items())
    if DRAW in view.legal_moves:
        moves[None] = DRAW
    if len(moves) == 1:
        return next(iter(moves.values()))
    knowledge = Knowledge(view, masks)
    prospects = Prospects(view.rules, masks, turn.totals, view.turn)
    if len(view.hand_sizes) == 2 and not view.boneyard:
        solver = Solver(masks, prospects.worth, view.turn, turn.playouts * POSITIONS_A_PLAYOUT)
        theirs = knowledge.unseen | knowledge.shown[1 - view.turn]
        with suppress(TooDeep):
            return moves[solver.best(plays, knowledge.shown[view.turn], theirs)]
    return moves[_best_by_playouts(turn, list(moves), knowledge, prospects)]


def _best_by_playouts(
    turn: Turn, choices: list[Choice], knowledge: Knowledge, prospects: Prospects
) -> Choice:
    """Successive halving. Every choice meets the same guesses, so luck cancels out between them."""
    view, rules = turn.view, turn.view.rules
    masks = masks_for(rules)
    habit = habit_for(masks)
    ends = masks.ends_of(view.line) if view.line.tiles else 0
    playouts = turn.playouts * STANDARD_SET // rules.set_size  # a larger set's are longer
    each_round = playouts // math.ceil(math.log2(len(choices)))
    worth = dict.fromkeys(choices, 0.0)
    while len(choices) > 1:
        for _ in range(max(1, each_round // len(choices))):
            guess = knowledge.guess(turn.random)
            for choice in choices:
                outcome = play_out(
                    rules, masks, habit, guess, ends, view.turn, knowledge.emptied, choice
                )
                worth[choice] += prospects.worth(outcome)
        choices = sorted(choices, key=worth.__getitem__, reverse=True)[: (len(choices) + 1) // 2]
    return choices[0]
