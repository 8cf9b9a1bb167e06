"""What is stored about one position, and what a review's verdicts add up to."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from coach.judging import DIGITS, Grade, grade_of, luck_of
from coach.reasons import Reason
from coach.reviews.turns import Turn, turns_of
from games.advice.options import Option
from games.engine.moves import read_move
from games.models import Event
from games.record import MatchRecord


class Verdict(NamedTuple):
    event: int  # that the move produced, or for a hint the match's version
    options: list[Option]
    reason: Reason

    def as_json(self) -> dict[str, Any]:
        return {
            "event": self.event,
            "options": [[str(move), chance] for move, chance in self.options],
            "reason": self.reason.code,
            "facts": self.reason.facts,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Verdict":
        options = [Option(read_move(move), chance) for move, chance in stored["options"]]
        return cls(stored["event"], options, Reason(stored["reason"], stored["facts"]))


class Decision(NamedTuple):
    turn: Turn
    verdict: Verdict

    @property
    def chance(self) -> float:
        """Returns the chance that the move which was played left its seat."""
        return dict(self.verdict.options)[self.turn.played]

    @property
    def cost(self) -> float:
        return round(self.verdict.options[0].chance - self.chance, DIGITS)

    @property
    def grade(self) -> Grade:
        return grade_of(self.cost)


class SeatSums(NamedTuple):
    start: float
    choices: int
    cost: float
    luck: float
    mistakes: int
    blunders: int


def decisions_of(
    record: MatchRecord, events: Sequence[Event], verdicts: Sequence[dict[str, Any]]
) -> list[Decision]:
    turns = {turn.event: turn for turn in turns_of(record, events)}
    return [Decision(turns[stored["event"]], Verdict.from_json(stored)) for stored in verdicts]


def sums_by_seat(
    record: MatchRecord, decisions: Sequence[Decision], starts: Sequence[float]
) -> list[SeatSums]:
    by_seat = [[d for d in decisions if d.turn.seat == seat.number] for seat in record.seats]
    costs = [round(sum((decision.cost for decision in own), 0.0), DIGITS) for own in by_seat]
    sums = []
    for seat, own, start, cost in zip(record.seats, by_seat, starts, costs, strict=True):
        luck = luck_of(record.rules, seat.number, seat.place == 1, start, costs)
        grades = [decision.grade for decision in own]
        mistakes, blunders = grades.count("mistake"), grades.count("blunder")
        sums.append(SeatSums(start, len(own), cost, luck, mistakes, blunders))
    return sums
