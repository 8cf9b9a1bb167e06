"""A puzzle as its solver sees it, and the verdict on an answer."""

from datetime import UTC, date, datetime, time
from typing import Annotated

from django.utils import timezone
from msgspec import Meta, Struct

from coach import models
from coach.api.review_shapes import Option, Options
from coach.puzzles.daily import ONE_DAY, problem_of
from coach.puzzles.problems import Problem
from coach.wording import sentence
from conventions.api.shapes import Time
from games.api.shapes.common import BySeat, Exposes, TileText
from games.api.shapes.table import DrawMove, PlayMove, Table, show_move, show_view
from games.engine.moves import Drew, End, Happening, Move, Played, read_move
from games.engine.rules import Rules
from games.engine.tiles import written
from games.engine.view import view
from games.engine.wall import commitment

Streak = Annotated[int, Meta(description="Days in a row that I have solved; 0 with no token.")]


class SeatPlayed(Struct, tag_field="type", tag="played"):
    seat: int
    tile: TileText
    end: End
    exposes: Exposes


class SeatDrew(Struct, tag_field="type", tag="drew"):
    seat: int
    count: int
    tiles: Annotated[list[TileText] | None, Meta(description="Null unless they are the solver's.")]


class SeatPassed(Struct, tag_field="type", tag="passed"):
    seat: int


class PuzzleVerdict(Struct):
    played: Annotated[PlayMove | DrawMove, Meta(description="The answer that counts.")]
    correct: bool
    options: Options
    text: str
    streak: Streak


class Puzzle(Struct):
    id: str
    day: date
    rules: Rules
    seat: Annotated[int, Meta(description="The solver's, whose turn it is.")]
    totals: BySeat
    table: Annotated[Table, Meta(description="Its `deadline` is when the next puzzle is set.")]
    history: Annotated[
        list[SeatPlayed | SeatDrew | SeatPassed], Meta(description="The deal so far, in order.")
    ]
    answer: Annotated[PuzzleVerdict | None, Meta(description="Null until I have answered.")]
    streak: Streak


class SavedPuzzleAnswer(Struct):
    puzzle: str
    played: PlayMove | DrawMove
    correct: bool
    at: Time


def show_puzzle(puzzle: models.Puzzle, answer: Move | None, streak: int) -> Puzzle:
    problem = problem_of(puzzle)
    position = problem.position()
    seen = view(position, position.turn)
    midnight = datetime.combine(puzzle.day + ONE_DAY, time.min, timezone.get_default_timezone())
    deadline = midnight.astimezone(UTC)
    return Puzzle(
        id=puzzle.day.isoformat(),
        day=puzzle.day,
        rules=seen.rules,
        seat=seen.turn,
        totals=problem.totals,
        table=show_view(seen, problem.deal, commitment(problem.salt, problem.wall), deadline),
        history=[*map(_show_happening, seen.history)],
        answer=None if answer is None else show_verdict(problem, answer, streak),
        streak=streak,
    )


def _show_happening(happening: Happening) -> SeatPlayed | SeatDrew | SeatPassed:
    match happening:
        case Played(seat, play):
            return SeatPlayed(seat, str(play.tile), play.end, play.exposes)
        case Drew(seat, count, tiles):
            return SeatDrew(seat, count, None if tiles is None else written(tiles))
    return SeatPassed(happening.seat)


def show_verdict(problem: Problem, move: Move, streak: int) -> PuzzleVerdict:
    return PuzzleVerdict(
        played=show_move(move),
        correct=problem.is_solved_by(move),
        options=[Option(show_move(read_move(v.move)), v.chance) for v in problem.verdicts],
        text=sentence(problem.verdict_on(move).reason),
        streak=streak,
    )


def show_saved_answer(answer: models.PuzzleAnswer) -> SavedPuzzleAnswer:
    move = show_move(read_move(answer.move))
    return SavedPuzzleAnswer(answer.puzzle_id.isoformat(), move, answer.correct, answer.created_at)
