from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from conventions.forms.base import DeskForm
from conventions.snapshots import snapshot
from leagues.admin.history import history_context
from leagues.admin.league import (
    adjustment_forms,
    announcement_forms,
    calendar_forms,
    card_forms,
    entry_forms,
    pairing_forms,
    round_forms,
    status_forms,
    tabs,
    team_forms,
)
from leagues.admin.league.paper import LeaguePaper
from leagues.admin.league.results_page import results_page
from leagues.admin.league.settings_form import NewLeagueForm, SettingsForm
from leagues.models import League
from leagues.season.season import Season
from players.admin.scope import club_time
from players.names import has_words

TAB_TEMPLATES = {
    "tonight": "admin/leagues/league/tonight.html",
    "table": "admin/leagues/league/table.html",
    "rounds": "admin/leagues/rounds/rounds.html",
    "cards": "admin/leagues/rounds/cards.html",
}
STEPS = {
    "settings": ("settings/", SettingsForm),
    "team": ("entries/<uuid:entry_id>/team/", team_forms.TeamForm),
    "card": ("fixtures/<uuid:fixture_id>/card/", card_forms.CardForm),
    "discard_card": ("fixtures/<uuid:fixture_id>/card/discard/", card_forms.DiscardCardForm),
    "seeds": ("seeds/", entry_forms.SeedsForm),
    "withdraw": ("entries/<uuid:entry_id>/withdraw/", entry_forms.WithdrawForm),
    "reinstate": ("entries/<uuid:entry_id>/reinstate/", entry_forms.ReinstateForm),
    "remove": ("entries/<uuid:entry_id>/remove/", entry_forms.RemoveEntryForm),
    "partner": ("entries/<uuid:entry_id>/partner/", entry_forms.PartnerForm),
    "pair": ("rounds/<int:number>/pair/", pairing_forms.PairForm),
    "by_hand": ("rounds/<int:number>/by-hand/", pairing_forms.ByHandForm),
    "date": ("rounds/<int:number>/date/", round_forms.DateForm),
    "undo": ("rounds/<int:number>/undo/", round_forms.UndoForm),
    "calendar": ("calendar/", calendar_forms.CalendarForm),
    "move": ("fixtures/<uuid:fixture_id>/move/", calendar_forms.MoveForm),
    "adjust": ("adjustments/add/", adjustment_forms.AdjustForm),
    "unadjust": ("adjustments/<uuid:adjustment_id>/remove/", adjustment_forms.UnadjustForm),
    "news": ("news/", announcement_forms.AnnounceForm),
    "unannounce": ("news/<uuid:announcement_id>/remove/", announcement_forms.UnannounceForm),
    "pause": ("pause/", status_forms.PauseForm),
    "close": ("close/", status_forms.CloseForm),
    "reopen": ("reopen/", status_forms.ReopenForm),
    "copy": ("copy/", status_forms.CopyForm),
    "discard": ("delete/", status_forms.DeleteForm),
}


@admin.register(League)
class LeagueAdmin(LeaguePaper):
    list_display = ["name", "club", "format", "status", "created"]
    list_filter = ["status", "format"]
    list_select_related = ["club"]
    search_fields = ["name"]
    ordering = ["-created_at"]
    sortable_by = ["format", "status", "created"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.object_url("<uuid:pk>/change/", self.tab_view, "change", tab="tonight"),
            self.object_url("<uuid:pk>/table/", self.tab_view, "table", tab="table"),
            self.object_url("<uuid:pk>/rounds/", self.tab_view, "rounds", tab="rounds"),
            self.object_url("<uuid:pk>/cards/", self.tab_view, "cards", tab="cards"),
            self.object_url("<uuid:pk>/entries/", self.entries_view, "entries"),
            self.object_url("<uuid:pk>/history/", self.changes_view, "history"),
            self.object_url(
                "<uuid:pk>/rounds/<int:number>/", partial(results_page, self), "results"
            ),
            *self.form_urls("<uuid:pk>/", STEPS),
            *self.paper_urls(),
            *self.list_and_add_urls(),
        ]

    @admin.display(description=gettext_lazy("created"), ordering="created_at")
    def created(self, league: League) -> str:
        return club_time(league.club, league.created_at)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[League], search_term: str
    ) -> tuple[QuerySet[League], bool]:
        names = queryset.values_list("pk", "name") if search_term else ()
        found = [pk for pk, name in names if has_words(name, search_term[:200])]
        return queryset.filter(pk__in=found) if search_term else queryset, False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return self.form_page(request, None, NewLeagueForm, slug=request.GET.get("club"))

    def show_form(self, request: HttpRequest, form: DeskForm) -> HttpResponse:
        is_entries = isinstance(form, entry_forms.EntriesForm | team_forms.NewTeamForm)
        if not (is_entries or isinstance(form, SettingsForm | announcement_forms.AnnounceForm)):
            return super().show_form(request, form)
        with snapshot():
            season = Season(form.subject, at_desk=True)
            context = tabs.entries(season) if is_entries else tabs.frame(season)
        return self.page(request, form.template, form.title, form=form, **context)

    def entries_view(self, request: HttpRequest, league: League) -> HttpResponse:
        in_teams = league.get_entry_kind().has_squads
        form = team_forms.NewTeamForm if in_teams else entry_forms.EntriesForm
        return self.form_page(request, league, form)

    def tab_view(self, request: HttpRequest, league: League, tab: str) -> HttpResponse:
        with snapshot():
            context = getattr(tabs, tab)(Season(league, at_desk=True))
        return self.page(request, TAB_TEMPLATES[tab], league.name, **context)

    def changes_view(self, request: HttpRequest, league: League) -> HttpResponse:
        context = history_context(request, league.changes.all())
        template = "admin/leagues/league/history.html"
        return self.page(request, template, _("History"), original=league, **context)
