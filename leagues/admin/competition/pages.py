from typing import Any

from django.contrib import admin
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.translation import gettext as _

from conventions.snapshots import snapshot
from leagues.admin.competition import competition_forms, stage_forms
from leagues.admin.files import download
from leagues.admin.league.paper import print_together
from leagues.admin.league.results_page import results_page
from leagues.competitions.state import CompetitionState, too_small_divisions
from leagues.display.tables import plain, table_of
from leagues.display.terms import describe_plan
from leagues.entries.waiting_list import signups_for, statuses_of
from leagues.fixtures.rounds import in_the_way_of_undoing
from leagues.models import Competition
from leagues.spreadsheets.writing import Cell, Rows
from players.admin.scope import ClubScopedAdmin
from players.queries.clubs import club_names

STEPS = {
    "settings": ("settings/", competition_forms.CompetitionSettingsForm),
    "fill": ("check-in/", competition_forms.FillForm),
    "evening": ("evening/", competition_forms.EveningForm),
    "take_back": ("take-back/", competition_forms.TakeBackForm),
    "discard": ("delete/", competition_forms.DeleteCompetitionForm),
    "calendar": ("calendar/", stage_forms.CalendarsForm),
    "pair": ("rounds/<int:number>/pair/", stage_forms.PairAllForm),
    "undo": ("rounds/<int:number>/undo/", stage_forms.UndoAllForm),
    "close": ("close/", stage_forms.CloseAllForm),
    "news": ("news/", stage_forms.AnnounceAllForm),
    "advance": ("advance/", stage_forms.AdvanceForm),
}


@admin.register(Competition)
class CompetitionAdmin(ClubScopedAdmin):
    list_display = ["name", "club"]
    list_select_related = ["club"]
    search_fields = ["name"]
    ordering = ["-created_at"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.object_url("<uuid:pk>/change/", self.overview, "change"),
            self.object_url("<uuid:pk>/rounds/<int:number>/", self.results_view, "results"),
            self.object_url("<uuid:pk>/print/<slug:sheet>/<int:number>/", self.print_view, "print"),
            self.object_url("<uuid:pk>/export/<slug:what>.<slug:kind>", self.export_view, "export"),
            *self.form_urls("<uuid:pk>/", STEPS),
            *(url for url in self.list_and_add_urls() if (url.name or "").endswith("_changelist")),
        ]

    def overview(self, request: HttpRequest, competition: Competition) -> HttpResponse:
        with snapshot():
            state = CompetitionState(competition, at_desk=True)
            context = _room(state) | _people(state)
        template = "admin/leagues/competition/competition.html"
        return self.page(request, template, competition.name, original=competition, **context)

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


def _room(state: CompetitionState) -> dict[str, Any]:
    in_view, running = state.in_view, state.running
    last = max((len(season.rounds) for season in in_view), default=0)
    latest = state.to_undo(last)
    tables = [
        (f.round, f.table) for s in running for f in s.fixtures if not f.is_bye and not f.is_settled
    ]
    return {
        "state": state,
        "competition": state.competition,
        "plan": describe_plan(state.competition.get_plan()),
        "step": state.next_step(),
        "current": state.current_round,
        "rounds": range(1, last + 1),
        "last_round": last,
        "next_round": state.next_round,
        "can_undo": bool(latest) and not any(map(in_the_way_of_undoing, latest)),
        "has_begun": any(
            s.holds_a_record(f) for s in state.finals or state.seasons for f in s.fixtures
        ),
        "waiting_cards": [
            (s.league, count)
            for s in running
            if (count := sum(f.awaits_confirming for f in s.fixtures))
        ],
        "too_small": too_small_divisions(state),
        "shares_a_table": len(tables) > len(set(tables)),
        "tables": [(season.league, table_of(season)) for season in in_view],
        "others": [season.league for season in state.seasons if season not in in_view],
    }


def _people(state: CompetitionState) -> dict[str, Any]:
    competition = state.competition
    context: dict[str, Any] = {}
    if state.awaits_entries:
        names = club_names(competition.club_id)
        found = statuses_of(competition, signups_for(competition))
        context["signups"] = [(names.get(one.signup.player_id), one) for one in found]
    if not competition.get_plan().advances:
        context["series"] = state.series_table()
    return context


def _standings(state: CompetitionState) -> Rows:
    body: list[list[Cell]]
    if not state.competition.get_plan().advances:
        events, rows = state.series_table()
        head = [_("Place"), _("Name"), _("Points"), *(event.name for event in events)]
        body = [[r.place, r.label, plain(r.points), *r.awards] for r in rows]
        return [head, *body]
    body = [
        [season.league.name, row.place, row.label, row.record.played, row.points]
        for season in state.seasons
        for row in table_of(season).rows
    ]
    return [[_("League name"), _("Place"), _("Name"), _("Played"), _("Points")], *body]
