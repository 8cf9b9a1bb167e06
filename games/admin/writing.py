"""The admin's pages that change a match."""

from typing import Any, cast
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from conventions.admin import ReadOnlyAdmin, refusals_as_errors
from games import store
from games.admin import sheet_forms
from games.admin.new_sheet import NewSheetForm
from games.queries.scores import score_rows
from games.record import MatchRecord
from games.refusals import StaleVersion
from players.models import Account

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


class MatchWriting(ReadOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.form_view)
        own = [
            path(f"<uuid:pk>/{route}", view, {"form_class": form}, name=f"games_match_{name}")
            for name, (route, form) in FORMS.items()
        ]
        return [*own, *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = NewSheetForm(request.POST or None, account=cast(Account, request.user))
        if form.is_valid():
            with refusals_as_errors(form):
                return redirect("admin:games_match_change", form.save().match.pk)
        return self.page(request, "admin/games/new_sheet.html", _("New score sheet"), form=form)

    def form_view(
        self,
        request: HttpRequest,
        pk: UUID,
        form_class: type[sheet_forms.MatchForm],
        number: int = 0,
    ) -> HttpResponse:
        match = get_object_or_404(self.get_queryset(request), pk=pk)
        record = store.load(pk)
        form = form_class(request.POST or None, record, cast(Account, request.user), number)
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
