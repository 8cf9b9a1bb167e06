"""What the end of a deal is worth: the chance of winning the match from there."""

import math
from collections.abc import Sequence

from games.advice.masks import Masks
from games.advice.playout import Outcome
from games.engine.rules import Rules
from games.engine.scoring import score_ending
from games.engine.sheet import pips_in_set

TYPICAL_SHARE_OF_PIPS = 0.22  # what winning a deal usually scores, of the pips in the set
STEEPNESS = 1.6


class Prospects:
    """With an `edge`, the seat expects to win most later deals. Without, the players are equal."""

    def __init__(
        self, rules: Rules, masks: Masks, totals: Sequence[int], seat: int, edge: float = 0
    ) -> None:
        self._edge = edge
        self._rules, self._masks, self._side = rules, masks, rules.side_of(seat)
        self._totals = totals[: len(rules.sides(len(totals)))]
        self._typical = TYPICAL_SHARE_OF_PIPS * pips_in_set(rules)
        self._known: dict[object, float] = {}

    def worth(self, outcome: Outcome) -> float:
        pips = tuple(map(self._masks.pips_in, outcome.hands))
        key = pips, outcome.emptied, outcome.went_out
        if key not in self._known:
            score = score_ending(self._rules, *key)
            totals = [
                t + score.points * (side in score.winners) for side, t in enumerate(self._totals)
            ]
            self._known[key] = self.chance(totals)
        return self._known[key]

    def chance(self, totals: Sequence[int]) -> float:
        """Returns the chance between two deals. The `totals` are by side."""
        if max(totals) >= self._rules.target:
            return float(totals[self._side] >= self._rules.target)
        # A race: each side needs about this many more winning deals.
        needs = [1 + (self._rules.target - total) / self._typical for total in totals]
        spread = math.sqrt(sum(needs))
        odds = [math.exp(-STEEPNESS * need / spread) for need in needs]
        odds[self._side] *= math.exp(self._edge)
        return odds[self._side] / sum(odds)
