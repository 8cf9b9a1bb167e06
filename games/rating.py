"""The rating formula. Pure, like the engine."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

# These read like Elo, and move slowly enough for a game with much luck.
MODEL = PlackettLuce(mu=1500.0, sigma=60.0, beta=125.0, tau=2.0)


class Career(NamedTuple):
    """A player's figures after some run of rated matches."""

    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    matches: int = 0
    wins: int = 0
    points: int = 0

    @property
    def rating(self) -> int:
        return round(self.mu)


NEWCOMER = Career()


def rate(
    sides: Sequence[Sequence[Career]], places: Sequence[int], totals: Sequence[int]
) -> list[list[Career]]:
    """Everyone's figures after one more match. All three sequences are by side."""
    skills = [[MODEL.rating(player.mu, player.sigma) for player in side] for side in sides]
    rated = MODEL.rate(skills, ranks=[float(place) for place in places])
    sole_winner = places.count(1) == 1
    return [
        [
            Career(
                skill.mu,
                skill.sigma,
                before.matches + 1,
                before.wins + (sole_winner and place == 1),
                before.points + total,
            )
            for before, skill in zip(side, side_skills, strict=True)
        ]
        for side, side_skills, place, total in zip(sides, rated, places, totals, strict=True)
    ]
