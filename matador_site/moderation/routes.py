from typing import Annotated, Literal
from uuid import UUID

from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.fields import Body, Choice, Id, Text
from conventions.api.operations import operation
from conventions.api.shapes import Time, open_choice
from matador_site.moderation.services import report_player
from players import models
from players.api.base import PlayerRoute
from players.models.reports import MAX_REPORT_LENGTH
from players.refusals import UnknownPlayer


class NewReport(Body):
    player = Id()
    reason = Choice(models.Report.Reason.values)
    match = Id(required=False, allow_null=True)
    text = Text(max_length=MAX_REPORT_LENGTH, required=False, allow_null=True, allow_blank=True)


class Report(Struct):
    id: UUID
    player: UUID
    reason: Annotated[str, open_choice(Literal["name", "abuse", "cheating", "other"])]
    match: UUID | None
    text: str | None
    created_at: Time


def show_report(report: models.Report) -> Report:
    text = report.text or None
    return Report(report.pk, report.player_id, report.reason, report.match, text, report.created_at)


class Reports(PlayerRoute):
    @operation(
        "reportPlayer",
        "Report a player to whoever runs the service",
        body=NewReport,
        answers={201: Report},
        refusals=[UnknownPlayer],
        once=True,
    )
    def post(self, request: Request) -> Response:
        """The player is not told who reported them."""
        return Response(show_report(report_player(self.account, **self.given(NewReport))), 201)
