from collections.abc import Callable, Sequence
from dataclasses import dataclass
from uuid import UUID

from django.utils import translation
from msgspec import Struct
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from coach import models
from coach.api import review_shapes as shapes
from coach.refusals import NoHints, ReviewsBusy
from coach.reviews.asking import ask_for_hint, ask_for_review, review_in_background
from conventions.api.json import encode
from conventions.api.operations import operation
from conventions.api.waits import MAX_WAIT_SECONDS, Findings, Update, Wait, WaitQuery
from conventions.lanes import Lane, served_in
from conventions.rate_limits import client_network
from conventions.refusals import LimitReached, Throttled, TooManyWaiters
from conventions.snapshots import snapshot
from games import store
from games.refusals import MatchNotPlaying, NotReviewable, NotSeated, NotYourTurn, WrongKind
from players.api.base import PlayerRoute

HINT_WAIT_SECONDS = 20


@dataclass(slots=True, kw_only=True)
class ReviewWait(Wait):
    match_id: UUID

    @classmethod
    def check(cls, waits: Sequence["ReviewWait"]) -> Findings:
        review = models.Review.objects.filter(match=waits[0].match_id, due_at=None).first()
        return _answer(waits, (lambda: shapes.show_review(review)) if review else None)


@dataclass(slots=True, kw_only=True)
class HintWait(Wait):
    match_id: UUID
    version: int

    @classmethod
    def check(cls, waits: Sequence["HintWait"]) -> Findings:
        done = models.Hint.objects.filter(match=waits[0].match_id, due_at=None)
        hint = done.filter(version=waits[0].version).first()
        return _answer(waits, (lambda: shapes.show_hint(hint)) if hint else None)


def _answer(waits: Sequence[Wait], show: Callable[[], Struct] | None) -> Findings:
    """Words the answer once for each language. With nothing to `show`, everybody waits on."""
    updates = {}
    if show:
        for language in {wait.language for wait in waits}:
            with translation.override(language):
                updates[language] = Update(encode(show()))
    return Findings([updates.get(wait.language) for wait in waits])


@served_in(Lane.PAGES)
class MatchReview(PlayerRoute):
    @operation(
        "getReview",
        "Read or wait for the review of a finished match",
        query=WaitQuery,
        answers={200: shapes.Review},
        refusals=[NotReviewable, LimitReached, Throttled, ReviewsBusy, TooManyWaiters],
    )
    def get(self, request: Request, match_id: UUID) -> Response:
        """The first request has the review worked out. Ask again while it is `pending`."""
        seconds = self.query(WaitQuery)["wait"]
        review = ask_for_review(store.load(match_id), self.viewer_id, client_network(request))
        response = Response(shapes.show_review(review))
        if seconds and review.due_at:
            self.hold(response, ReviewWait, topic=review.topic, match_id=match_id, seconds=seconds)
        return response


class HintQuery(WaitQuery):
    wait = serializers.FloatField(
        min_value=0,
        default=HINT_WAIT_SECONDS,
        help_text=f"Seconds to wait for the hint; cut to {MAX_WAIT_SECONDS}.",
    )


class MatchHint(PlayerRoute):
    permission_classes = [IsAuthenticated]

    @operation(
        "getHint",
        "Get a hint on my turn against bots",
        query=HintQuery,
        answers={200: shapes.Hint},
        refusals=[
            *(NotSeated, NoHints, WrongKind, MatchNotPlaying, NotYourTurn),
            *(Throttled, TooManyWaiters),
        ],
    )
    def get(self, request: Request, match_id: UUID) -> Response:
        """It waits for the hint, so it is `pending` only if the service is very busy.

        The match counts it in `hints`, once for each turn, and keeps its `version`.
        """
        seconds = self.query(HintQuery)["wait"]
        hint = ask_for_hint(match_id, self.account.player)
        response = Response(shapes.show_hint(hint))
        if seconds and hint.due_at:
            which = {"topic": hint.topic, "match_id": match_id, "version": hint.version}
            self.hold(response, HintWait, seconds=seconds, **which)
        return response


class MyProgress(PlayerRoute):
    permission_classes = [IsAuthenticated]

    @operation("getProgress", "Read my costs and luck by month", answers={200: shapes.Progress})
    def get(self, request: Request) -> Response:
        """Asking has my latest 50 matches reviewed when the service is idle."""
        pending = review_in_background(self.my_id)
        with snapshot():
            return Response(shapes.show_progress(self.my_id, pending))
