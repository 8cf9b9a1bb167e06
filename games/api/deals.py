from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from games import store
from games.api.base import MatchRoute
from games.api.shapes.matches import FinishedDeal, show_deal
from games.queries.matches import reveal_deal


class OneDeal(MatchRoute):
    @operation("getDeal", "Read a finished deal, with its wall", answers={200: FinishedDeal})
    def get(self, request: Request, match_id: UUID, number: int) -> Response:
        """A deal in play is 404. One cut short by the end of the match has `ending` null."""
        return Response(show_deal(reveal_deal(store.load(match_id), number)))
