from uuid import UUID

from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.refusals import Forbidden, LimitReached
from games import refusals, store
from games.api import sheet_requests as requests
from games.api.base import MatchRoute
from games.api.shapes.matches import FinishedDeal, Match, show_deal
from games.queries.matches import reveal_deal
from games.services import settling, sheets

WRITING = [refusals.NotSeated, refusals.WrongKind, refusals.MatchNotPlaying]
AMENDING = [*WRITING, Forbidden, refusals.LeagueMatch, refusals.StaleVersion]
COUNTING = [refusals.ImpossibleScore, refusals.WinnerNeeded]


class Deals(MatchRoute):
    @operation(
        "addDeal",
        "Write a deal on a score sheet",
        body=requests.NewDeal,
        answers={201: Match, 200: Match},
        refusals=[*WRITING, *COUNTING, refusals.WrongDealNumber, LimitReached],
        examples={
            "Pips": {"number": 1, "pips": [4, 12]},
            "Tiles": {"number": 1, "hands": [["0-1", "0-3"], ["1-1", "4-6"]]},
        },
        once=True,
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """A deal that is already recorded is answered with 200, and is not added twice."""
        record, is_new = sheets.add_deal(match_id, self.account, **self.body(requests.NewDeal))
        return self.my_view(record, 201 if is_new else 200)


class OneDeal(MatchRoute):
    @operation("getDeal", "Read a finished deal, with its wall", answers={200: FinishedDeal})
    def get(self, request: Request, match_id: UUID, number: int) -> Response:
        """A deal in play is 404. One cut short by the end of the match has `ending` null."""
        return Response(show_deal(reveal_deal(store.load(match_id), number)))

    @operation(
        "correctDeal",
        "Correct a deal on a score sheet",
        body=requests.DealCorrection,
        answers={200: Match},
        refusals=[*AMENDING, *COUNTING, refusals.DealsAfterFinish],
        examples={"Miscounted": {"version": 3, "pips": [4, 21], "reason": "12 for 21"}},
    )
    def put(self, request: Request, match_id: UUID, number: int) -> HttpResponse:
        body = self.body(requests.DealCorrection)
        return self.my_view(sheets.correct_deal(match_id, self.account, number, **body))


class Strike(MatchRoute):
    @operation(
        "strikeDeal",
        "Strike out a score sheet's last deal",
        body=requests.Amendment,
        answers={200: Match},
        refusals=[*AMENDING, refusals.WrongDealNumber],
    )
    def post(self, request: Request, match_id: UUID, number: int) -> HttpResponse:
        body = self.body(requests.Amendment)
        return self.my_view(sheets.strike_deal(match_id, self.account, number, **body))


class Result(MatchRoute):
    @operation(
        "setResult",
        "Write or correct a score sheet's final score",
        body=requests.FinalScore,
        answers={200: Match},
        refusals=[*AMENDING, refusals.ImpossibleScore, refusals.SheetHasDeals],
        examples={
            "A final score": {"version": 1, "totals": [104, 67]},
            "Time is called": {"version": 5, "stopped": True},
        },
    )
    def put(self, request: Request, match_id: UUID) -> HttpResponse:
        body = self.body(requests.FinalScore)
        return self.my_view(sheets.set_result(match_id, self.account, **body))


class Confirm(MatchRoute):
    @operation(
        "confirmResult",
        "Agree with a score sheet",
        body=requests.Versioned,
        answers={200: Match},
        refusals=[
            refusals.NotSeated,
            refusals.WrongKind,
            refusals.NothingToConfirm,
            refusals.StaleVersion,
        ],
    )
    def post(self, request: Request, match_id: UUID) -> HttpResponse:
        """`version` is any since the figures last changed."""
        body = self.body(requests.Versioned)
        return self.my_view(settling.confirm(match_id, self.account, **body))
