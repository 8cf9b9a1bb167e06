"""Setting each day's puzzle, and keeping the answers. A day is one in the site's time zone."""

from contextlib import suppress
from datetime import date, timedelta

import msgspec
from django.db import transaction
from django.utils import timezone

from coach.models import Puzzle, PuzzleAnswer
from coach.puzzles.problems import Problem, problem_for
from conventions.refusals import NotFound
from games.engine.moves import Draw, Move, Offer
from games.services.moves import legal_move
from players.models import Account
from players.services.accounts import lock_account

ONE_DAY = timedelta(days=1)


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def todays_puzzle() -> Puzzle:
    """The first request of a day stores its problem, so that a new file cannot change it."""
    day = today()
    problem = {"problem": lambda: msgspec.to_builtins(problem_for(day))}
    return Puzzle.objects.get_or_create(day=day, defaults=problem)[0]


def get_puzzle(puzzle_id: str) -> Puzzle:
    with suppress(ValueError, Puzzle.DoesNotExist):
        day = date.fromisoformat(puzzle_id)
        if day <= today():
            return todays_puzzle() if day == today() else Puzzle.objects.get(day=day)
    raise NotFound


def problem_of(puzzle: Puzzle) -> Problem:
    return msgspec.convert(puzzle.problem, Problem)


def referee(puzzle: Puzzle, request: Offer | Draw) -> Move:
    position = problem_of(puzzle).position()
    return legal_move(position, position.turn, request)


@transaction.atomic
def keep_first_answer(account: Account, puzzle: Puzzle, move: Move) -> PuzzleAnswer:
    """Returns the answer that counts, which is an earlier one if there is one."""
    lock_account(account)
    answer = {
        "move": str(move),
        "correct": problem_of(puzzle).is_solved_by(move),
        "late": today() > puzzle.day + ONE_DAY,
    }
    return PuzzleAnswer.objects.get_or_create(account=account, puzzle=puzzle, defaults=answer)[0]


def streak_of(account: Account) -> int:
    """Counts the days in a row that were solved, back from today or, until then, yesterday."""
    answers = PuzzleAnswer.objects.filter(account=account, late=False)
    solved = dict(answers.values_list("puzzle", "correct"))
    last, streak = today(), 0
    if last not in solved:
        last -= ONE_DAY
    while solved.get(last - streak * ONE_DAY):
        streak += 1
    return streak
