"""The tabs that a league and a competition both have. Most show a part for each league."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils.translation import gettext as _

from conventions.admin import page_in, search_in
from conventions.forms.base import DeskForm
from conventions.snapshots import snapshot
from leagues.admin.desks import Desk
from leagues.admin.history import changes_in, history_context
from leagues.display.cards import averages_by_kind, cards_to_chase
from leagues.display.charts import brackets_on_screen
from leagues.display.clashes import clashes_of
from leagues.display.fixtures import fixture_lines, resting, round_lines
from leagues.display.tables import table_of
from leagues.display.terms import describe_calendar
from leagues.models import League
from leagues.season.next_steps import current_round
from leagues.season.season import Season
from players.admin.scope import ClubScopedAdmin

OVERDUE_SHOWN = 50


def _tonight(season: Season) -> dict[str, Any]:
    if not season.league.is_open:
        return {"table": table_of(season)}
    number = current_round(season)
    overdue = [
        fixture
        for fixture in season.fixtures
        if not fixture.is_settled
        and fixture.round != number
        and (fixture.round < number or fixture.outcome == "postponed")
    ]
    return {
        "current": round_lines(season, number) if number else None,
        "overdue": fixture_lines(season, overdue[:OVERDUE_SHOWN]),
        "more_overdue": len(overdue) > OVERDUE_SHOWN,
        "clashes": clashes_of(season),
        "names": [season.labels[entry] for entry in season.active],
    }


def _table(season: Season) -> dict[str, Any]:
    league = season.league
    return {
        "table": table_of(season),
        "brackets": brackets_on_screen(season),
        "kinds": averages_by_kind(season) if league.get_fixture_kind().has_card else [],
    }


def _cards(season: Season) -> dict[str, Any]:
    number = current_round(season)
    return {**cards_to_chase(season), "current": round_lines(season, number) if number else None}


def _rounds(season: Season) -> dict[str, Any]:
    rows = []
    for round in season.scheduled_rounds:
        tables = [fixture for fixture in season.in_round(round.number) if not fixture.is_bye]
        settled = sum(fixture.is_settled for fixture in tables)
        rows.append((round, settled, len(tables), resting(season, round.number)))
    calendar = season.league.get_calendar()
    return {
        "rows": rows,
        "calendar": calendar and describe_calendar(calendar),
        "clashes": clashes_of(season),
    }


def _entries(season: Season) -> dict[str, Any]:
    rows = []
    for pk, entry in season.entries.items():
        squad = [(player, season.names[player.pk]) for player in entry.players if entry.name]
        captain = next((one for one in squad if one[0].pk == entry.captain_id), None)
        rows.append((entry, season.labels[pk], season.has_left_club(pk), squad, captain))
    return {"rows": rows, "count": len(rows)}


# By the name of each tab's address: its template, and what that shows of one league.
TABS = {
    "change": ("tonight", _tonight),
    "table": ("table", _table),
    "rounds": ("rounds", _rounds),
    "cards": ("cards", _cards),
    "entries": ("entries", _entries),
}


def tab_context(request: HttpRequest, desk: Desk, tab: str | None) -> dict[str, Any]:
    parts = [
        {"league": season.league, "is_paired": bool(season.rounds), **TABS[tab][1](season)}
        for season in desk.seasons
        if tab in TABS
    ]
    if tab == "entries" and isinstance(desk.subject, League):  # It may have thousands.
        part, search = parts[0], search_in(request)
        found = desk.seasons[0].found_by(search)
        page = page_in(request, [row for row in part["rows"] if row[0].pk in found])
        part |= {"rows": page, "page": page, "search": search}
    return {"original": desk.subject, "desk": desk, "parts": parts}


class TabbedAdmin(ClubScopedAdmin):
    desk_class: Callable[[Any], Desk]

    def tab_urls(self, *tabs: str) -> list[URLPattern]:
        return [
            *(self.object_url(f"<uuid:pk>/{tab}/", self.tab_view, tab, tab=tab) for tab in tabs),
            self.object_url("<uuid:pk>/history/", self.changes_view, "history"),
        ]

    def tab_view(self, request: HttpRequest, subject: Any, tab: str) -> HttpResponse:
        template = f"admin/leagues/tabs/{TABS[tab][0]}.html"
        with snapshot():
            context = tab_context(request, self.desk_class(subject), tab)
            return self.page(request, template, subject.name, **context).render()

    def show_form(self, request: HttpRequest, form: DeskForm) -> HttpResponse:
        if not (tab := getattr(form, "tab", None)):
            return super().show_form(request, form)
        with snapshot():
            context = tab_context(request, self.desk_class(form.subject), tab)
            return self.page(request, form.template, form.title, form=form, **context).render()

    def changes_view(self, request: HttpRequest, subject: Any) -> HttpResponse:
        is_league = isinstance(subject, League)
        changes = subject.changes.all() if is_league else changes_in(subject)
        context = history_context(request, changes, names_leagues=not is_league)
        context["is_league"] = is_league
        template = "admin/leagues/tabs/history.html"
        return self.page(request, template, _("History"), original=subject, **context)
