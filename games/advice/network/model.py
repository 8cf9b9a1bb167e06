"""The network, and the table that turns a deal's score into a chance of winning the match.

The network gives the chances of the deal's score, and knows nothing of the totals. So one network
serves every state of a match. `training/` makes its weights.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

from games.advice.network.deals import PIPS, RULES, Array, Deals, Plays
from games.advice.network.features import features

HIGHEST = int(PIPS.sum())
SCORES = np.arange(-HIGHEST, HIGHEST + 1)  # all that a deal can score, for the seat in question
_STEPS = np.array([2, 5, 9, 14, 20, 27, 35, 45, 57, 72, 90, 120])
POINTS = np.concatenate([-_STEPS[::-1], [0], _STEPS])  # the network has an output for each
# By score and point: a score is shared between the two points that it lies between.
SHARES = np.array([np.interp(SCORES, POINTS, row) for row in np.eye(len(POINTS))], np.float32).T
ROWS_AT_ONCE = 1024  # so that a layer's output stays in the processor's cache


@dataclass
class Network:
    layers: list[tuple[Array, Array]]  # the weights and the biases of each
    frequencies: Array  # of each of the SCORES, in its play against itself

    def outputs(self, rows: Array) -> list[Array]:
        """Returns the input and each layer's output. The last has the chances of the POINTS."""
        found = [rows]
        for weights, biases in self.layers:
            if len(found) > 1:
                np.maximum(found[-1], 0, out=found[-1])
            found.append(found[-1] @ weights)
            found[-1] += biases
        odds = np.exp(found[-1] - found[-1].max(axis=1, keepdims=True))
        return [*found[:-1], odds / odds.sum(axis=1, keepdims=True)]

    def forecast(self, rows: Array) -> Array:
        starts = range(0, max(len(rows), 1), ROWS_AT_ONCE)
        return np.concatenate([self.outputs(rows[at : at + ROWS_AT_ONCE])[-1] for at in starts])

    def chances(self, deals: Deals, plays: Plays, worth: Array) -> Array:
        """Returns each play's chance. `worth` is by point, from `worth_of_points`."""
        return self.forecast(features(deals, plays)) @ worth

    @cached_property
    def match_table(self) -> Array:
        """Gives the chance of winning, by the points that a seat and its opponent still need."""
        size, scored = RULES.target + 1, self.frequencies[HIGHEST + 1 :]
        scored = scored / scored.sum() / 2
        table = np.zeros((size, size))
        table[0] = 1
        left = np.maximum(np.arange(size)[:, None] - np.arange(1, HIGHEST + 1), 0)
        for mine in range(1, size):
            by_winning = scored @ table[left[mine]]
            for theirs in range(1, size):
                table[mine, theirs] = by_winning[theirs] + scored @ table[mine, left[theirs]]
        return table.astype(np.float32)

    def worth_of_scores(self, my_need: Array, their_need: Array) -> Array:
        """Returns the chance of winning the match after each of the SCORES."""
        mine = np.maximum(my_need[..., None] - np.maximum(SCORES, 0), 0)
        theirs = np.maximum(their_need[..., None] + np.minimum(SCORES, 0), 0)
        return self.match_table[mine, theirs]  # type: ignore[no-any-return]

    def worth_of_points(self, worth_of_scores: Array) -> Array:
        """Averages that over the scores that each of the POINTS stands for."""
        weights = SHARES * self.frequencies[:, None]
        return worth_of_scores @ (weights / weights.sum(axis=0)).astype(np.float32)  # type: ignore[no-any-return]

    def arrays(self) -> dict[str, Array]:
        """Returns what a weights file holds."""
        named = {"frequencies": self.frequencies}
        for number, (weights, biases) in enumerate(self.layers):
            named |= {f"weights{number}": weights, f"biases{number}": biases}
        return named

    @classmethod
    def from_arrays(cls, named: dict[str, Array]) -> "Network":
        numbers = range(len(named) // 2)
        return cls(
            [(named[f"weights{n}"], named[f"biases{n}"]) for n in numbers], named["frequencies"]
        )


@cache
def trained_network() -> Network:
    with (files(__package__) / "weights.npz").open("rb") as file:
        return Network.from_arrays(dict(np.load(file)))


def best_of_each(plays: Plays, values: Array) -> Array:
    """Returns the index of the play with the highest value, for each deal that has any."""
    starts = np.flatnonzero(np.diff(plays.deal, prepend=-1))
    highest = np.repeat(np.maximum.reduceat(values, starts), np.diff(starts, append=len(values)))
    winners = np.flatnonzero(values == highest)
    return winners[np.searchsorted(winners, starts)]
