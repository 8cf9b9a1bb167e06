from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from conventions.api.operations import operation
from conventions.lanes import ARRIVED, Lane, served_in, takes_moves
from games.api import examples
from games.api.move_shortcut import ShortcutRoute, move_in
from games.api.requests import NewMove
from games.api.shapes.matches import Match
from games.refusals import ILLEGAL_MOVES, MatchNotPlaying, NotSeated, StaleVersion, WrongKind
from games.services.moves import make_move
from players.api.authentication import BriefAuthentication


@served_in(Lane.PLAY)
@takes_moves
class Moves(ShortcutRoute):
    authentication_classes = [BriefAuthentication]

    @operation(
        "makeMove",
        "Play a tile, or draw",
        body=NewMove,
        answers={200: Match},
        refusals=[NotSeated, WrongKind, MatchNotPlaying, StaleVersion, *ILLEGAL_MOVES.values()],
        examples=examples.MOVES,
        example_answer=examples.MATCH,
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """Safe to send again: the same move at the same `version` is made only once."""
        body = self.body(NewMove)
        self.remember_device()
        player, arrived = self.account.player, request.META.get(ARRIVED)
        return self.my_view(make_move(match_id, player, body["version"], move_in(body), arrived))
