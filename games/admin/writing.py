"""The admin's pages that change a match."""

from typing import Any, cast

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.translation import gettext as _

from conventions.admin import posted, refusals_as_errors
from games import store
from games.admin import sheet_forms
from games.admin.new_sheet import NewSheetForm
from games.models import Match
from games.queries.scores import score_rows
from games.record import MatchRecord
from games.refusals import StaleVersion
from players.admin.scope import ClubScopedAdmin, account_of, clubs_run_by

FORMS = {
    "deal": ("deals/<int:number>/add/", sheet_forms.DealForm),
    "correct": ("deals/<int:number>/correct/", sheet_forms.CorrectionForm),
    "strike": ("deals/<int:number>/strike/", sheet_forms.StrikeForm),
    "result": ("result/", sheet_forms.ResultForm),
    "confirm": ("confirm/", sheet_forms.ConfirmForm),
    "void": ("void/", sheet_forms.VoidForm),
}


def score_context(record: MatchRecord) -> dict[str, Any]:
    return {"match": record.match, "seats": record.seats, "rows": score_rows(record)}


class MatchWriting(ClubScopedAdmin):
    def get_urls(self) -> list[URLPattern]:
        own = [
            self.object_url(f"<uuid:pk>/{route}", self.form_view, name, form_class=form)
            for name, (route, form) in FORMS.items()
        ]
        return [*own, *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        account, slug, club = account_of(request), request.GET.get("club"), None
        if slug or not account.is_superuser:
            club = get_object_or_404(clubs_run_by(account), pk=slug or min(account.organised))
        return self.form_page(
            request, NewSheetForm(posted(request), account, club), _("New score sheet")
        )

    def form_view(
        self,
        request: HttpRequest,
        match: Match,
        form_class: type[sheet_forms.MatchForm],
        number: int = 0,
    ) -> HttpResponse:
        pk = match.pk
        record = store.load(pk)
        form = form_class(posted(request), record, account_of(request), number)
        if form.is_valid():
            with refusals_as_errors(form):
                form.save(form.cleaned_data)
                messages.success(request, _("Saved."))
                return redirect("admin:games_match_change", pk)
            record = store.load(pk)
            if form.has_error(NON_FIELD_ERRORS, StaleVersion.code):
                _offer_again(form, record)
        return self.page(
            request,
            "admin/games/match_form.html",
            form.title,
            form=form,
            original=match,
            **score_context(record),
        )


def _offer_again(form: sheet_forms.MatchForm, record: MatchRecord) -> None:
    """Keeps what was typed, beside the newer score, so that saving again is an informed choice."""
    form.data = {**cast(Any, form.data).dict(), "version": record.match.version}
    message = _(
        "Somebody changed this match meanwhile. Nothing was saved. "
        "Check the score, and save again if your change still stands."
    )
    form.errors[NON_FIELD_ERRORS] = form.error_class([message])
