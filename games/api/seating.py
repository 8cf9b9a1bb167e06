from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request

from conventions.api.operations import operation
from conventions.refusals import Forbidden
from games.api.base import MatchRoute
from games.api.shapes.matches import Match
from games.api.sheet_requests import Voiding
from games.refusals import (
    CannotCancel,
    LeagueMatch,
    MatchFull,
    MatchNotPlaying,
    NotSeated,
    WrongKind,
)
from games.services import seating, voiding


class Join(MatchRoute):
    @operation(
        "joinMatch",
        "Accept my invitation, or take the lowest open seat",
        answers={200: Match},
        refusals=[MatchFull, MatchNotPlaying],
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        self.body()
        return self.my_view(seating.join(match_id, self.account.player))


class Cancel(MatchRoute):
    @operation(
        "cancelMatch",
        "Call off a waiting match, or an unfinished sheet",
        answers={200: Match},
        refusals=[NotSeated, CannotCancel],
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        self.body()
        return self.my_view(seating.cancel(match_id, self.account.player))


class Resign(MatchRoute):
    @operation(
        "resignMatch",
        "End the match, with my side last",
        answers={200: Match},
        refusals=[NotSeated, WrongKind, MatchNotPlaying],
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        self.body()
        return self.my_view(seating.resign(match_id, self.account.player))


class Void(MatchRoute):
    @operation(
        "voidMatch",
        "Cancel any match, and take it out of the ratings",
        body=Voiding,
        answers={200: Match},
        refusals=[Forbidden, LeagueMatch],
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """For a superuser, or an organiser of the match's club."""
        return self.my_view(voiding.void(match_id, self.account, **self.body(Voiding)))
