from uuid import UUID

from rest_framework.response import Response

from games.api.shapes.matches import show_match
from games.record import MatchRecord
from players.api.base import PlayerRoute


class MatchRoute(PlayerRoute):
    @property
    def viewer_id(self) -> UUID | None:
        return self.account.player_id if self.request.auth else None

    def my_view(self, record: MatchRecord, status: int = 200) -> Response:
        return Response(show_match(record, record.seat_of(self.viewer_id)), status=status)
