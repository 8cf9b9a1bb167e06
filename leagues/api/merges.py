from datetime import datetime
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.api.repeats import IDEMPOTENCY_KEY, repeatable
from conventions.lanes import Lane, served_in
from conventions.refusals import Forbidden
from leagues.api import requests
from leagues.api.shapes import clubs as shapes
from leagues.clubs import merges
from leagues.refusals import AlreadyClaimed, CannotMerge, WrongCode
from players.api.base import PlayerRoute
from players.api.shapes import Player, show_player
from players.queries.clubs import get_club_for
from players.refusals import LoginNeeded


@served_in(Lane.DESK)
class ClaimCodes(PlayerRoute):
    @operation(
        "createClaimCode",
        "Make a member's claim code, replacing any other",
        headers=[IDEMPOTENCY_KEY],
        answers={201: shapes.ClaimCode},
        refusals=[Forbidden, CannotMerge],
    )
    def post(self, request: Request, slug: str, player_id: UUID) -> Response:
        self.body()
        with repeatable(request, None).once() as action:
            if action.answer is None:
                club = get_club_for(self.viewer, slug)
                issued = merges.issue_code(self.account, club, player_id, action.seed)
                action.answer = issued[1].isoformat()
        code = merges.code_from(action.seed, player_id)
        return Response(shapes.ClaimCode(code, datetime.fromisoformat(action.answer)), 201)


@served_in(Lane.DESK)
class Claims(PlayerRoute):
    @operation(
        "claimMember",
        "Take over a member's history, with their code",
        body=requests.Claim,
        answers={200: Player},
        refusals=[WrongCode, AlreadyClaimed, CannotMerge, LoginNeeded],
        once=True,
    )
    def post(self, request: Request) -> Response:
        return Response(show_player(merges.claim(self.account, **self.body(requests.Claim))))


@served_in(Lane.DESK)
class Merge(PlayerRoute):
    @operation(
        "mergeMember",
        "Merge two members who are one person",
        body=requests.Merging,
        answers={200: shapes.Member},
        refusals=[Forbidden, CannotMerge],
        once=True,
    )
    def post(self, request: Request, slug: str, player_id: UUID) -> Response:
        """Answers with the member kept, which is the one with an account if either has one."""
        club = get_club_for(self.viewer, slug)
        kept = merges.merge_members(self.account, club, player_id, **self.body(requests.Merging))
        return Response(shapes.show_member(kept))
