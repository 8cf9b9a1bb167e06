"""Reading what was sent for a league's fixtures, and restoring it."""

from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.admin import page_url
from conventions.refusals import Invalid
from conventions.snapshots import snapshot
from leagues.admin.base_forms import reason_field
from leagues.admin.league.calendar_forms import OneFixtureForm
from leagues.display.submissions import submission_lines
from leagues.fixtures.restoring import get_submission, require_restorable, restore_submission
from leagues.models import League, Submission
from leagues.season.submissions import with_statuses

SUBMISSIONS_A_PAGE = 25


def submissions_page(
    admin: Any, request: HttpRequest, league: League, fixture_id: UUID | None = None
) -> HttpResponse:
    """Lists one fixture's submissions, or the league's, with those of fixtures that are gone."""
    rows = Submission.objects.filter(league=league.pk).order_by("-created_at", "-number", "pk")
    rows = rows.filter(fixture=fixture_id).order_by("-number") if fixture_id else rows
    with snapshot():
        page = Paginator(rows, SUBMISSIONS_A_PAGE).get_page(request.GET.get("page"))
        context = {"original": league, "page": page, "sent": submission_lines(with_statuses(page))}
    template = "admin/leagues/rounds/submissions.html"
    response: HttpResponse = admin.page(request, template, gettext("What was sent"), **context)
    return response


class RestoreForm(OneFixtureForm):
    submission_id: UUID
    template = "admin/leagues/rounds/restore.html"
    button = _("Restore it")
    intro = _("It counts at once. What it replaces is kept too, and its sender is told.")

    def prepare(self) -> None:
        super().prepare()
        self.submission = get_submission(self.season, self.fixture, self.submission_id)
        (self.line,) = submission_lines([self.submission])
        if self.fixture.is_settled:
            self.fields["reason"] = reason_field()

    def require_possible(self) -> None:
        super().require_possible()
        require_restorable(self.submission)
        if self.submission.status == "stands":
            raise Invalid(self.nothing_new)

    def consequences(self) -> list[str]:
        if self.fixture.is_being_played:
            return [capfirst(gettext("its match in an app is voided"))]
        return []

    def state(self) -> object:
        return self.fixture.version, self.fixture.match

    def save(self) -> None:
        reason = self.cleaned_data.get("reason", "")
        restore_submission(
            self.season, self.account, self.fixture_id, self.submission_id, reason=reason
        )

    def next_url(self) -> str:
        return page_url(self.league, "fixture_submissions", self.fixture_id)
