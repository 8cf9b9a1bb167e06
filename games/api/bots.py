from uuid import UUID

from django.http import HttpResponse
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.lanes import Lane, served_in
from conventions.refusals import LimitReached
from games.api.base import MatchRoute
from games.api.match_requests import NewRetry
from games.api.shapes.bots import BotLevels, show_levels
from games.api.shapes.matches import Match
from games.queries.bot_results import results_against_bots
from games.refusals import NotReviewable
from games.services.retries import retry


@served_in(Lane.PAGES)
class MyBots(MatchRoute):
    permission_classes = [IsAuthenticated]

    @operation(
        "getMyBots",
        "Read my results against each level of bot, and which to play next",
        answers={200: BotLevels},
    )
    def get(self, request: Request) -> Response:
        """A finished match counts if all its other seats had one level, unless it is `prepared`."""
        return Response(show_levels(results_against_bots(self.my_id)))


class Retry(MatchRoute):
    @operation(
        "retryMatch",
        "Try a decision of a finished match again, against bots",
        body=NewRetry,
        answers={201: Match},
        refusals=[NotReviewable, LimitReached],
        examples={"From event 7": {"event": 7}},
        once=True,
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """I take the seat that decided. The tiles that it had not seen are dealt anew."""
        return self.my_view(retry(match_id, self.account.player, **self.body(NewRetry)), 201)
