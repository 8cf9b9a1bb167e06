from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from games.api.base import MatchRoute
from games.api.requests import EventsQuery
from games.api.shapes.events import News, show_news
from games.queries.matches import match_with_events


class Events(MatchRoute):
    @operation("listEvents", "Read what has happened", query=EventsQuery, answers={200: News})
    def get(self, request: Request, match_id: UUID) -> Response:
        record, events = match_with_events(match_id, self.query(EventsQuery)["after"])
        return Response(show_news(record, events, record.seat_of(self.viewer_id)))
