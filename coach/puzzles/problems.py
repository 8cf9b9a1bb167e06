"""Positions from self-play with their solutions worked out, and the file that holds them.

`python -m training.puzzles` makes the file. Reading it needs neither numpy nor Django.
"""

import gzip
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import msgspec

from coach.reasons import Reason
from games.engine.deal import Position
from games.engine.moves import Move, read_move
from games.engine.rules import Rules
from games.engine.wall import read_wall

PACKAGED = Path(__file__).with_name("problems.json.gz")


class Verdict(msgspec.Struct):
    move: str
    chance: float
    reason: Reason


class Problem(msgspec.Struct):
    """A turn in a standard match for two. The database stores these, so a field must not change."""

    deal: int
    totals: list[int]
    salt: str
    wall: str
    moves: list[str]
    verdicts: list[Verdict]  # on every legal move, the best first

    def position(self) -> Position:
        return Position.dealt(Rules(), 2, read_wall(self.wall), map(read_move, self.moves))

    def verdict_on(self, move: Move) -> Verdict:
        return next(verdict for verdict in self.verdicts if verdict.move == str(move))

    def is_solved_by(self, move: Move) -> bool:
        """Only the best move and its mirror image have the best chance."""
        return self.verdict_on(move).chance == self.verdicts[0].chance


def write_problems(problems: Sequence[Problem], path: Path) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(problems), mtime=0))


def read_problems(path: Path = PACKAGED) -> list[Problem]:
    return msgspec.json.decode(gzip.decompress(path.read_bytes()), type=list[Problem])


def problem_for(day: date) -> Problem:
    """The days go through the file in order, and then round again."""
    problems = read_problems()
    return problems[day.toordinal() % len(problems)]
