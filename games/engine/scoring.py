"""Who wins a deal, and what they score."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Score:
    pips: tuple[int, ...]  # by seat
    winners: tuple[int, ...]  # both partners; nobody in a drawn deal
    points: int


def pips_by_side(rules: Rules, pips: Sequence[int]) -> list[int]:
    return [sum(pips[seat] for seat in side) for side in rules.sides(len(pips))]


def is_tie_at_zero(rules: Rules, pips: Sequence[int]) -> bool:
    return pips_by_side(rules, pips).count(0) > 1


def score_deal(rules: Rules, pips: Sequence[int], emptied_first: int | None = None) -> Score:
    """The fewest pips win, unless the deal goes to the side of the seat that `emptied_first`."""
    held = pips_by_side(rules, pips)
    if emptied_first is not None:
        side = rules.side_of(emptied_first)
    elif held.count(min(held)) == 1:
        side = held.index(min(held))
    else:
        return Score(tuple(pips), winners=(), points=0)
    points = sum(held) - held[side]
    if rules.scoring == "difference":
        points = max(0, points - held[side])
    return Score(tuple(pips), rules.sides(len(pips))[side], points)


def score_ending(
    rules: Rules, pips: Sequence[int], emptied: Sequence[int], went_out: bool
) -> Score:
    """`emptied` lists the seats with no tiles, longest empty first."""
    by_empty_hand = went_out or is_tie_at_zero(rules, pips)
    return score_deal(rules, pips, emptied[0] if by_empty_hand else None)
