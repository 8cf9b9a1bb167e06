from itertools import compress

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.translation import gettext as _

from conventions.snapshots import snapshot
from leagues.admin.competition import competition_forms, stage_forms
from leagues.admin.desks import CompetitionDesk
from leagues.admin.files import download
from leagues.admin.league.paper import print_together
from leagues.admin.league.results_page import results_page
from leagues.admin.tabs import TABS, TabbedAdmin
from leagues.competitions.state import CompetitionState
from leagues.display.tables import plain, table_of
from leagues.models import Competition
from leagues.spreadsheets.writing import Cell, Rows

STEPS = {
    "settings": ("settings/", competition_forms.CompetitionSettingsForm),
    "fill": ("check-in/", competition_forms.FillForm),
    "evening": ("evening/", competition_forms.EveningForm),
    "take_back": ("take-back/", competition_forms.TakeBackForm),
    "discard": ("delete/", competition_forms.DeleteCompetitionForm),
    "calendar": ("calendar/", stage_forms.CalendarsForm),
    "pair": ("rounds/<int:number>/pair/", stage_forms.PairAllForm),
    "date": ("rounds/<int:number>/date/", stage_forms.DateAllForm),
    "undo": ("rounds/<int:number>/undo/", stage_forms.UndoAllForm),
    "close": ("close/", stage_forms.CloseAllForm),
    "end": ("end/", stage_forms.EndAllEarlyForm),
    "reopen": ("reopen/", stage_forms.ReopenAllForm),
    "news": ("news/", stage_forms.AnnounceAllForm),
    "unannounce": ("news/<uuid:announcement_id>/remove/", stage_forms.UnannounceAllForm),
    "advance": ("advance/", stage_forms.AdvanceForm),
}


@admin.register(Competition)
class CompetitionAdmin(TabbedAdmin):
    desk_class = CompetitionDesk
    list_display = ["name", "club"]
    list_select_related = ["club"]
    search_fields = ["name"]
    ordering = ["-created_at"]

    def get_urls(self) -> list[URLPattern]:
        return [
            *self.tab_urls(*TABS),
            self.object_url("<uuid:pk>/rounds/<int:number>/", self.results_view, "results"),
            self.object_url("<uuid:pk>/print/<slug:sheet>/<int:number>/", self.print_view, "print"),
            self.object_url("<uuid:pk>/export/<slug:what>.<slug:kind>", self.export_view, "export"),
            *self.form_urls("<uuid:pk>/", STEPS),
            *(url for url in self.list_and_add_urls() if (url.name or "").endswith("_changelist")),
        ]

    def results_view(
        self, request: HttpRequest, competition: Competition, number: int
    ) -> HttpResponse:
        leagues = [season.league for season in CompetitionState(competition).in_view]
        return results_page(self, request, competition, number, leagues)

    def print_view(
        self, request: HttpRequest, competition: Competition, sheet: str, number: int
    ) -> HttpResponse:
        with snapshot():
            state = CompetitionState(competition, at_desk=True)
            return print_together(request, state, sheet, number)

    def export_view(
        self, request: HttpRequest, competition: Competition, what: str, kind: str
    ) -> HttpResponse:
        if what != "standings":
            raise Http404
        with snapshot():
            rows = _standings(CompetitionState(competition, at_desk=True))
        return download(f"{competition} {what}", kind, rows)


def _standings(state: CompetitionState) -> Rows:
    body: list[list[Cell]]
    if not state.competition.get_plan().advances:
        events, rows = state.series_table()
        head = [_("Place"), _("Name"), _("Points"), *(event.name for event in events)]
        body = [
            [r.place, r.label, plain(r.points), *r.awards, "; ".join(compress(head[3:], r.counted))]
            for r in rows
        ]
        return [[*head, _("Evenings that count")], *body]
    body = [
        [season.league.name, row.place, row.label, row.record.played, row.points]
        for season in state.seasons
        for row in table_of(season).rows
    ]
    return [[_("League name"), _("Place"), _("Name"), _("Played"), _("Points")], *body]
