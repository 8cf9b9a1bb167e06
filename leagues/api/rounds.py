from collections.abc import Sequence
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.api.pages import Page, PageQuery
from conventions.lanes import Lane, served_in
from conventions.paging import Pager
from conventions.refusals import LimitReached
from conventions.snapshots import snapshot
from leagues import refusals
from leagues.api import requests
from leagues.api.base import ORGANISING, LeagueRoute
from leagues.api.shapes import rounds as shapes
from leagues.api.shapes.leagues import League, show_league
from leagues.entries.going_back import undo_round
from leagues.fixtures import rounds
from leagues.fixtures.calendars import set_calendar, set_round_date
from leagues.fixtures.pairing import HandPick
from leagues.formats.calendars import Calendar
from leagues.models import Fixture, Round
from leagues.season.fixtures import read_fixtures
from leagues.season.locks import require_organiser
from leagues.season.season import Season, get_league


def _with_fixtures(found: Sequence[Round]) -> list[shapes.Round]:
    return shapes.show_rounds(found, read_fixtures(Fixture.objects.filter(round__in=found)))


def _read(league_id: UUID, number: int) -> shapes.Round:
    with snapshot():
        return _with_fixtures([Season(get_league(league_id)).round(number)])[0]


@served_in(Lane.PAGES, writes=Lane.DESK)
class Rounds(LeagueRoute):
    @operation(
        "listRounds", "List a league's rounds", query=PageQuery, answers={200: Page[shapes.Round]}
    )
    def get(self, request: Request, league_id: UUID) -> Response:
        with snapshot():
            pager = Pager(get_league(league_id).rounds.all(), ["number"])
            page = pager.page(**self.query(PageQuery))
            return Response(Page.of(request, page, _with_fixtures(page.rows)))

    @operation(
        "pairRound",
        "Pair the next round",
        body=requests.NewRound,
        answers={201: shapes.Round, 200: shapes.Round},
        refusals=[
            *ORGANISING,
            refusals.WrongRoundNumber,
            refusals.FixturesUnsettled,
            refusals.CannotPair,
            LimitReached,
        ],
        examples={"Everyone is here": {"number": 1, "date": "2027-01-05"}},
        once=True,
    )
    def post(self, request: Request, league_id: UUID) -> Response:
        """A `number` that exists is answered with 200, and pairs nothing."""
        body = self.given(requests.NewRound)
        if "fixtures" in body:
            body["fixtures"] = [HandPick(**pick) for pick in body["fixtures"]]
        draft = rounds.RoundDraft(**body)
        with snapshot():
            season = Season(get_league(league_id), at_desk=True)
            require_organiser(self.account, season.league.club_id)
            draft.work_out(season)
        with self.organising(league_id) as season:
            is_new = rounds.pair_round(season, self.account, draft)
        return Response(_read(league_id, draft.number), 201 if is_new else 200)


@served_in(Lane.PAGES, writes=Lane.DESK)
class OneRound(LeagueRoute):
    @operation("getRound", "Read a round", answers={200: shapes.Round})
    def get(self, request: Request, league_id: UUID, number: int) -> Response:
        return Response(_read(league_id, number))

    @operation(
        "updateRound",
        "Change a round's date",
        body=requests.RoundChange,
        answers={200: shapes.Round},
        refusals=ORGANISING,
    )
    def patch(self, request: Request, league_id: UUID, number: int) -> Response:
        """Results that took their time from the old date move to the new one."""
        with self.organising(league_id) as season:
            if change := self.body(requests.RoundChange):
                set_round_date(season, self.account, number, **change)
        return Response(_read(league_id, number))

    @operation(
        "undoRound",
        "Undo the last round, or all of a round robin",
        answers={204: None},
        refusals=[*ORGANISING, refusals.WrongRoundNumber, refusals.RoundBegun],
    )
    def delete(self, request: Request, league_id: UUID, number: int) -> Response:
        self.body()
        with self.organising(league_id) as season:
            undo_round(season, self.account, number)
        return Response(status=204)


@served_in(Lane.DESK)
class LeagueCalendar(LeagueRoute):
    @operation(
        "setCalendar",
        "Date every round that has no result, and those paired later",
        body=requests.NewCalendar,
        answers={200: League},
        refusals=ORGANISING,
        examples={"Tuesdays": {"first": "2027-01-05", "time": "19:30", "skip": ["2027-02-16"]}},
    )
    def put(self, request: Request, league_id: UUID) -> Response:
        calendar = Calendar(**self.given(requests.NewCalendar))
        with self.organising(league_id) as season:
            set_calendar(season, self.account, calendar)
        return Response(show_league(season.league))

    @operation("endCalendar", "Date no more rounds", answers={204: None}, refusals=ORGANISING)
    def delete(self, request: Request, league_id: UUID) -> Response:
        self.body()
        with self.organising(league_id) as season:
            set_calendar(season, self.account, None)
        return Response(status=204)
