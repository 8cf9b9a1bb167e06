from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.lanes import Lane, served_in
from conventions.paging import Pager
from conventions.refusals import Forbidden, LimitReached
from conventions.snapshots import snapshot
from games.refusals import CannotBeRated, UnknownClub
from leagues.api import requests
from leagues.api.shapes import leagues as shapes
from leagues.models import League
from leagues.queries.seasons import Season, get_league
from leagues.refusals import FixturesUnsettled, LeagueClosed, RoundBegun
from leagues.services import leagues
from leagues.services.deletion import delete_league
from players.api.base import PlayerRoute
from players.models import Club

ORGANISING = [Forbidden, LeagueClosed]


@served_in(Lane.PAGES, writes=Lane.DESK)
class Leagues(PlayerRoute):
    @operation(
        "listLeagues",
        "List leagues, newest first",
        query=requests.LeagueSearch,
        answers={200: shapes.LeaguePage},
    )
    def get(self, request: Request) -> Response:
        query = self.query(requests.LeagueSearch)
        found = League.objects.filter(
            **{name: query[name] for name in ("club", "status") if query[name]}
        )
        page = Pager(found, ["-created_at", "-id"]).page(query["limit"], query["cursor"])
        return Response(shapes.LeaguePage.of(request, page, map(shapes.show_league, page.rows)))

    @operation(
        "createLeague",
        "Create a league",
        body=requests.NewLeague,
        answers={201: shapes.League},
        refusals=[Forbidden, UnknownClub, CannotBeRated, LimitReached],
        examples={"A Swiss": {"club": "riverside", "name": "Spring 2027", "format": "swiss"}},
        once=True,
    )
    def post(self, request: Request) -> Response:
        body = self.body(requests.NewLeague)
        club = Club.objects.filter(pk=body.pop("club")).first()
        if club is None:
            raise UnknownClub
        return Response(shapes.show_league(leagues.create_league(self.account, club, **body)), 201)


@served_in(Lane.GENERAL, writes=Lane.DESK)
class OneLeague(PlayerRoute):
    @operation("getLeague", "Read a league", answers={200: shapes.League})
    def get(self, request: Request, league_id: UUID) -> Response:
        return Response(shapes.show_league(get_league(league_id)))

    @operation(
        "updateLeague",
        "Change a league",
        body=requests.LeagueChange,
        answers={200: shapes.League},
        refusals=[*ORGANISING, CannotBeRated, RoundBegun, LimitReached],
    )
    def patch(self, request: Request, league_id: UUID) -> Response:
        league = leagues.update_league(league_id, self.account, **self.body(requests.LeagueChange))
        return Response(shapes.show_league(league))

    @operation(
        "deleteLeague",
        "Delete a league in which nothing has begun",
        answers={204: None},
        refusals=[Forbidden, RoundBegun],
    )
    def delete(self, request: Request, league_id: UUID) -> Response:
        self.body()
        delete_league(league_id, self.account)
        return Response(status=204)


@served_in(Lane.PAGES, writes=Lane.DESK)
class Close(PlayerRoute):
    @operation(
        "closeLeague",
        "Close a league",
        answers={200: shapes.League},
        refusals=[Forbidden, FixturesUnsettled],
        once=True,
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        self.body()
        return Response(shapes.show_league(leagues.set_status(league_id, self.account, "closed")))


@served_in(Lane.PAGES, writes=Lane.DESK)
class Standings(PlayerRoute):
    @operation("getStandings", "Read a league's table", answers={200: shapes.Standings})
    def get(self, request: Request, league_id: UUID) -> Response:
        with snapshot():
            season = Season(get_league(league_id))
            return Response(
                shapes.Standings([shapes.show_standing(season, row) for row in season.standings()])
            )
