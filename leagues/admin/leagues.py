from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from conventions.admin import posted
from conventions.snapshots import snapshot
from leagues.admin import entry_forms, pairing_forms, step_forms
from leagues.admin.paper import LeaguePaper
from leagues.admin.result_forms import ResultRow, typed_for_other_pairings
from leagues.admin.settings_form import SettingsForm
from leagues.models import League
from leagues.queries.displays import fixture_lines, table_of
from leagues.queries.history import in_words
from leagues.queries.next_steps import current_round, has_more_rounds, next_step
from leagues.queries.seasons import Season
from players.admin.scope import account_of

STEPS = {
    "entries": ("entries/", entry_forms.EntriesForm),
    "seeds": ("seeds/", entry_forms.SeedsForm),
    "withdraw": ("entries/<uuid:entry_id>/withdraw/", step_forms.WithdrawForm),
    "remove": ("entries/<uuid:entry_id>/remove/", step_forms.RemoveEntryForm),
    "pair": ("rounds/<int:number>/pair/", pairing_forms.PairForm),
    "by_hand": ("rounds/<int:number>/by-hand/", pairing_forms.ByHandForm),
    "date": ("rounds/<int:number>/date/", step_forms.DateForm),
    "undo": ("rounds/<int:number>/undo/", step_forms.UndoForm),
    "close": ("close/", step_forms.CloseForm),
    "reopen": ("reopen/", step_forms.ReopenForm),
    "copy": ("copy/", step_forms.CopyForm),
}


@admin.register(League)
class LeagueAdmin(LeaguePaper):
    list_display = ["name", "club", "format", "status", "created_at"]
    list_filter = ["status", "format"]
    list_select_related = ["club"]
    search_fields = ["name"]
    ordering = ["-created_at"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.object_url("<uuid:pk>/change/", self.league_view, "change"),
            self.object_url("<uuid:pk>/history/", self.changes_view, "history"),
            self.object_url("<uuid:pk>/settings/", self.settings_view, "settings"),
            self.object_url("<uuid:pk>/rounds/<int:number>/", self.results_view, "results"),
            *(
                self.object_url(f"<uuid:pk>/{route}", self.step_view, name, form_class=form)
                for name, (route, form) in STEPS.items()
            ),
            *self.paper_urls(),
            *self.list_and_add_urls(),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        form = SettingsForm(posted(request), account_of(request), club=request.GET.get("club"))
        return self.form_page(request, form, _("New league"))

    def settings_view(self, request: HttpRequest, league: League) -> HttpResponse:
        return self.form_page(
            request,
            SettingsForm(posted(request), account_of(request), league),
            _("Settings"),
            original=league,
        )

    def step_view(
        self,
        request: HttpRequest,
        league: League,
        form_class: type[step_forms.SeasonForm],
        **which: Any,
    ) -> HttpResponse:
        with timezone.override(league.club.zone):
            form = form_class(posted(request), account_of(request), Season(league), **which)
        return self.form_page(request, form, form.title, original=league)

    def changes_view(self, request: HttpRequest, league: League) -> HttpResponse:
        lines = in_words(league.changes.all())
        return self.page(
            request, "admin/leagues/history.html", _("History"), original=league, history=lines
        )

    def league_view(self, request: HttpRequest, league: League) -> HttpResponse:
        with snapshot():
            season = Season(league)
            step = next_step(season)
            current = current_round(season)
            context = {
                "step": step,
                "season": season,
                "table": table_of(season),
                "current": season.round(current) if current else None,
                "fixtures": fixture_lines(season, season.in_round(current)),
                "postponed": fixture_lines(
                    season,
                    [f for f in season.fixtures if f.outcome == "postponed" and f.round != current],
                ),
                "can_pair": has_more_rounds(season),
            }
        return self.page(
            request,
            "admin/leagues/league.html",
            league.name,
            original=league,
            league=league,
            **context,
        )

    def results_view(self, request: HttpRequest, league: League, number: int) -> HttpResponse:
        """Good rows are saved. A bad one comes back as it was typed, with its mistake beside it."""
        sent = self._rows(league, number, posted(request))
        if lost := typed_for_other_pairings(request.POST, sent):
            message = _("The pairing changed meanwhile, so these were not saved: %(totals)s.")
            messages.error(request, message % {"totals": "; ".join(lost)})
        typed = [row for row in sent if row.was_touched()]
        failed = {row.fixture.id: row for row in typed if not row.save(account_of(request))}
        if saved := len(typed) - len(failed):
            messages.success(
                request,
                ngettext("Saved %(count)s result.", "Saved %(count)s results.", saved)
                % {"count": saved},
            )
        if request.method == "POST" and not (failed or lost):
            return redirect("admin:leagues_league_change", league.pk)
        rows = [failed.get(row.fixture.id, row) for row in self._rows(league, number, None)]
        title = _("Results of round %(number)s") % {"number": number}
        return self.page(
            request,
            "admin/leagues/results.html",
            title,
            original=league,
            rows=rows,
            number=number,
            failed=failed,
        )

    def _rows(self, league: League, number: int, data: Any) -> list[ResultRow]:
        with snapshot():
            season = Season(league)
            season.round(number)
            return [ResultRow(data, season, fixture) for fixture in season.in_round(number)]
