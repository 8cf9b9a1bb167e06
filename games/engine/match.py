"""From the scores of deals to the result of a match. Every sequence here is by seat."""

from collections.abc import Iterable, Sequence

from games.engine.rules import Rules
from games.engine.scoring import Score


def totals_after(scores: Iterable[Score], seats: int) -> list[int]:
    totals = [0] * seats
    for score in scores:
        for seat in score.winners:
            totals[seat] += score.points
    return totals


def target_reached(rules: Rules, totals: Sequence[int]) -> bool:
    return max(totals) >= rules.target


def place_seats(rules: Rules, totals: Sequence[int], loser: int | None = None) -> list[int]:
    """Sides are placed by total (1, 2, 2, 4), except that the `loser` seat's side comes last."""
    merit = [(loser not in side, totals[side[0]]) for side in rules.sides(len(totals))]
    places = [1 + sum(other > own for other in merit) for own in merit]
    return [places[rules.side_of(seat)] for seat in range(len(totals))]
