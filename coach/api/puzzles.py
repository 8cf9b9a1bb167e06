from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from coach.api import puzzle_shapes as shapes
from coach.models import PuzzleAnswer
from coach.puzzles import daily
from conventions.api.fields import Integer
from conventions.api.operations import operation
from games.api.requests import NewMove
from games.engine.moves import DRAW, Offer, read_move
from games.refusals import ILLEGAL_MOVES, NotYourTurn
from players.api.base import PlayerRoute
from players.refusals import Suspended
from players.services.restrictions import require_not_suspended


class PuzzleMove(NewMove):
    """`end` and `exposes` may be left out when only one legal move matches the rest."""

    version = Integer(
        help_text="Ignored, since a puzzle never changes.", required=False, allow_null=True
    )


class TodaysPuzzle(PlayerRoute):
    @operation("getTodaysPuzzle", "Read the puzzle of the day", answers={200: shapes.Puzzle})
    def get(self, request: Request) -> Response:
        """It is the same for everybody, and changes at midnight in the site's time zone."""
        puzzle, move, streak = daily.todays_puzzle(), None, 0
        if request.auth:
            mine = PuzzleAnswer.objects.filter(account=self.account, puzzle=puzzle).first()
            move, streak = read_move(mine.move) if mine else None, daily.streak_of(self.account)
        return Response(shapes.show_puzzle(puzzle, move, streak))


class Answer(PlayerRoute):
    permission_classes = [AllowAny]

    @operation(
        "answerPuzzle",
        "Answer a puzzle",
        body=PuzzleMove,
        answers={200: shapes.PuzzleVerdict},
        refusals=[Suspended, *(one for one in ILLEGAL_MOVES.values() if one is not NotYourTurn)],
    )
    def post(self, request: Request, puzzle_id: str) -> Response:
        """My first legal answer counts, and a later one gets the verdict on the first.

        With no token, the answer is judged and nothing is stored.
        """
        if request.auth:
            require_not_suspended(self.account.player)
        body, puzzle, streak = self.body(PuzzleMove), daily.get_puzzle(puzzle_id), 0
        is_draw = body["action"] == "draw"
        offer = DRAW if is_draw else Offer(body["tile"], body.get("end"), body.get("exposes"))
        move = daily.referee(puzzle, offer)
        if request.auth:
            move = read_move(daily.keep_first_answer(self.account, puzzle, move).move)
            streak = daily.streak_of(self.account)
        return Response(shapes.show_verdict(daily.problem_of(puzzle), move, streak))
