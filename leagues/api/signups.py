"""Signing up, which is the same for a league and for a competition."""

from uuid import UUID

from django.db import transaction
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.api.pages import Page, PageQuery
from conventions.lanes import Lane, served_in
from conventions.paging import Pager
from conventions.refusals import Forbidden, LimitReached
from conventions.snapshots import snapshot
from leagues.api import requests
from leagues.api.shapes import signups as shapes
from leagues.competitions.state import get_competition
from leagues.entries.signups import sign_off, sign_up
from leagues.entries.waiting_list import Subject, open_to, signups_for, status_of, statuses_of
from leagues.refusals import AlreadyEntered, RoundBegun
from leagues.season.locks import require_organiser
from leagues.season.season import get_league
from players.api.base import PlayerRoute
from players.refusals import LoginNeeded, UnknownPlayer

SIGNING_UP = [Forbidden, LoginNeeded, UnknownPlayer, AlreadyEntered, LimitReached]


@served_in(Lane.DESK, writes=Lane.GENERAL)
class SignUpRoute(PlayerRoute):
    permission_classes = [IsAuthenticated]

    def show_all(self, subject: Subject) -> Response:
        require_organiser(self.account, subject.club_id)
        with snapshot():
            page = Pager(signups_for(subject), ["id"]).page(**self.query(PageQuery))
            rows = map(shapes.show_signup, statuses_of(subject, page.rows))
            return Response(Page.of(self.request, page, rows))

    @transaction.atomic
    def join(self, subject: Subject) -> Response:
        sign_up(subject, self.account, **self.given(requests.NewSignUp))
        mine = status_of(subject, self.my_id)
        assert mine
        return Response(shapes.show_signup(mine), 201)

    def leave(self, subject: Subject) -> Response:
        self.body()
        sign_off(subject, self.account)
        return Response(status=204)


class LeagueSignUps(SignUpRoute):
    @operation(
        "listLeagueSignUps",
        "List who has signed up, for organisers",
        query=PageQuery,
        answers={200: Page[shapes.SignUp]},
        refusals=[Forbidden],
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        return self.show_all(get_league(league_id))

    @operation(
        "signUpForLeague",
        "Enter myself, or join the queue",
        body=requests.NewSignUp,
        answers={201: shapes.SignUp},
        refusals=SIGNING_UP,
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        """A pair waits until each has named the other. Asking again keeps my place."""
        return self.join(get_league(league_id))

    @operation(
        "signOffFromLeague",
        "Take my sign-up back, before round 1",
        answers={204: None},
        refusals=[Forbidden, RoundBegun],
    )
    def delete(self, request: Request, league_id: UUID) -> Response:
        return self.leave(get_league(league_id))


class CompetitionSignUps(SignUpRoute):
    @operation(
        "listCompetitionSignUps",
        "List who has signed up, for organisers",
        query=PageQuery,
        answers={200: Page[shapes.SignUp]},
        refusals=[Forbidden],
    )
    def get(self, request: Request, competition_id: UUID) -> Response:
        return self.show_all(get_competition(competition_id))

    @operation(
        "signUpForCompetition",
        "Put myself on its list, or join the queue",
        body=requests.NewSignUp,
        answers={201: shapes.SignUp},
        refusals=SIGNING_UP,
    )
    def post(self, request: Request, competition_id: UUID) -> Response:
        return self.join(get_competition(competition_id))

    @operation(
        "signOffFromCompetition",
        "Take my sign-up back, before it is filled",
        answers={204: None},
        refusals=[Forbidden, RoundBegun],
    )
    def delete(self, request: Request, competition_id: UUID) -> Response:
        return self.leave(get_competition(competition_id))


class MySignUps(PlayerRoute):
    permission_classes = [IsAuthenticated]

    @operation(
        "listMySignUps",
        "List what takes sign-ups in my clubs, with my own",
        answers={200: shapes.Openings},
    )
    def get(self, request: Request) -> Response:
        """The newest 50 leagues, and as many competitions."""
        with snapshot():
            rows = [shapes.show_opening(s, status_of(s, self.my_id)) for s in open_to(self.my_id)]
        return Response(shapes.Openings(rows))
