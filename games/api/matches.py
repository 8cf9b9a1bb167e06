import hashlib
from uuid import UUID

from django.http import HttpResponse, HttpResponseBase
from django.utils.http import parse_etags
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.lanes import Lane, served_in
from conventions.paging import Pager
from conventions.refusals import BoardsBusy, Forbidden, Invalid, LimitReached, Unauthenticated
from conventions.snapshots import snapshot
from games import refusals, store
from games.api import examples
from games.api.base import MatchRoute
from games.api.match_requests import NewMatch
from games.api.match_search import ME, MatchSearch, search_lane
from games.api.shapes import matches as shapes
from games.queries.matches import LAST_PLAYED_FIRST, NEWEST_FIRST, find_matches
from games.services.creating import Attempt, create_match
from games.services.orders import MatchOrder, SeatOrder
from players.refusals import Blocked, NameNotAllowed, UnknownPlayer


@served_in(search_lane, writes=Lane.GENERAL)
class Matches(MatchRoute):
    @operation(
        "listMatches",
        "List matches, newest first",
        query=MatchSearch,
        answers={200: shapes.MatchPage},
        refusals=[Unauthenticated, BoardsBusy],
    )
    def get(self, request: Request) -> Response:
        query = self.query(MatchSearch)
        limit, cursor = query.pop("limit"), query.pop("cursor")
        ordering = LAST_PLAYED_FIRST if query.pop("order") == "played" else NEWEST_FIRST
        if query["player"] == ME:
            query["player"] = self.my_id
        elif query["opponent"] and not query["player"]:
            query["player"] = self.viewer_id
        with snapshot():
            page = Pager(find_matches(self.viewer, **query), ordering).page(limit, cursor)
            summaries = shapes.show_summaries(page.rows, self.viewer_id)
        return Response(shapes.MatchPage.of(request, page, summaries))

    @operation(
        "createMatch",
        "Create a match",
        body=NewMatch,
        headers=[
            OpenApiParameter(
                "Idempotency-Key",
                location="header",
                description="The same key and body within 24 hours get the same match.",
            )
        ],
        answers={201: shapes.Match},
        refusals=[
            Forbidden,
            refusals.UnknownClub,
            refusals.NotAMember,
            UnknownPlayer,
            refusals.AccountNeeded,
            refusals.SeatedTwice,
            refusals.CreatorNotSeated,
            refusals.InvalidWall,
            refusals.CannotBeRated,
            refusals.IdempotencyKeyReused,
            refusals.TooManyWaiting,
            LimitReached,
            Blocked,
            NameNotAllowed,
            refusals.ImpossibleScore,
            refusals.WinnerNeeded,
            refusals.DealsAfterFinish,
        ],
        examples=examples.NEW_MATCHES,
    )
    def post(self, request: Request) -> HttpResponse:
        body = self.given(NewMatch)
        order = MatchOrder(**{**body, "seats": [SeatOrder(**seat) for seat in body["seats"]]})
        return self.my_view(create_match(self.account.player, order, _attempt(request)), 201)


def _attempt(request: Request) -> Attempt | None:
    key = request.headers.get("Idempotency-Key")
    if not key:
        return None
    if len(key) > 255 or not key.isprintable():
        raise Invalid(_("Use up to 255 printable characters."), attr="Idempotency-Key")
    return Attempt.of(key, request.data)


class OneMatch(MatchRoute):
    @operation(
        "getMatch",
        "Read my view of a match",
        headers=[
            OpenApiParameter("If-None-Match", location="header", description="An earlier ETag."),
            OpenApiParameter("ETag", location="header", response=[200, 304]),
        ],
        answers={200: shapes.Match, 304: OpenApiResponse(description="My view has not changed.")},
        example_answer=examples.MATCH,
    )
    def get(self, request: Request, match_id: UUID) -> HttpResponseBase:
        response = self.my_view(store.load(match_id))
        # Of the viewer's own body, so that it tells nothing that the body does not.
        etag = response["ETag"] = f'"{hashlib.sha256(response.content).hexdigest()[:32]}"'
        known = parse_etags(request.headers.get("If-None-Match", ""))
        if {"*", etag, f"W/{etag}"}.intersection(known):
            unchanged = HttpResponse(status=304, headers={"ETag": etag})
            del unchanged["Content-Type"]
            return unchanged
        return response
