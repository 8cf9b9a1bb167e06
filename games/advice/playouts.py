"""Advice for any rules: it guesses the hidden tiles, and plays each guess out by habit."""

import math
from collections.abc import Collection, Sequence
from random import Random

from games.advice.habits import habit_for
from games.advice.knowledge import Knowledge
from games.advice.masks import masks_for
from games.advice.playout import Choice, play_out
from games.advice.prospects import Prospects
from games.engine.view import View

STANDARD_SET = 28


def chances_by_playouts(
    view: View,
    choices: Sequence[Choice],
    prospects: Prospects,
    playouts: int,
    random: Random,
    in_question: Collection[Choice] = (),
) -> dict[Choice, float]:
    """Returns the best first. The worse half is dropped after each round, unless `in_question`.

    Every choice meets the same guesses, so luck cancels out between them.
    """
    rules, masks = view.rules, masks_for(view.rules)
    knowledge, habit = Knowledge(view, masks), habit_for(masks)
    ends = masks.ends_of(view.line) if view.line.tiles else 0
    rounds = max(1, math.ceil(math.log2(len(choices))))
    each_round = playouts * STANDARD_SET // rules.set_size // rounds  # a larger set's are longer
    left, sums, guesses = list(choices), dict.fromkeys(choices, 0.0), 0
    last_round: dict[Choice, tuple[int, dict[Choice, float]]] = {}
    for _round in range(rounds):
        tried = [*left, *(choice for choice in in_question if choice not in left)]
        for _ in range(max(1, each_round // len(left))):
            guess, guesses = knowledge.guess(random), guesses + 1
            for choice in tried:
                outcome = play_out(
                    rules, masks, habit, guess, ends, view.turn, knowledge.emptied, choice
                )
                sums[choice] += prospects.worth(outcome)
        last_round |= dict.fromkeys(tried, (guesses, sums.copy()))
        left = sorted(left, key=sums.__getitem__, reverse=True)[: (len(left) + 1) // 2]
    best = max([*left, *in_question], key=sums.__getitem__)
    level = sums[best] / guesses
    # Each choice is measured against the best on the guesses that both of them met.
    gaps = {c: min(0, then[c] - then[best]) / met for c, (met, then) in last_round.items()}
    return {choice: max(0, level + gaps[choice]) for choice in (best, *choices)}
