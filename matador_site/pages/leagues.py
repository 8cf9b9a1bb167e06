from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from conventions.snapshots import snapshot
from games.wording import describe_rules
from leagues.models import League, Round
from leagues.queries.charts import Bracket, brackets, cross_tables
from leagues.queries.displays import Table, describe_scheme, fixture_lines, resting, table_of
from leagues.queries.labels import member_labels
from leagues.queries.next_steps import current_round
from leagues.queries.seasons import Season, get_league, stamp_of
from matador_site.pages.kept import Kept
from players.queries.clubs import get_club, members_of

REFRESH_SECONDS = 20
LARGEST_CROSS_TABLE = 48
FIXTURES_A_PAGE = 200
MOST_BRACKET_PIECES = 9

_seasons, _pages = Kept(most=8), Kept(most=64)


@require_safe
def club(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_club(slug)
    members = list(members_of(found).order_by("player__search_text", "number"))
    context = {
        "club": found,
        "members": list(zip(members, member_labels(members), strict=True)),
        "leagues": found.leagues.order_by("-created_at"),
    }
    return render(request, "pages/club.html", context)


@require_safe
def league(request: HttpRequest, league_id: UUID) -> HttpResponse:
    return _kept_page(request, league_id, "pages/league.html", _league_context)


@require_safe
def screen(request: HttpRequest, league_id: UUID) -> HttpResponse:
    response = _kept_page(request, league_id, "pages/screen.html", _screen_context)
    response["Refresh"] = REFRESH_SECONDS
    return response


def _kept_page(
    request: HttpRequest,
    league_id: UUID,
    template: str,
    context_of: Callable[[Season, int], dict[str, Any]],
) -> HttpResponse:
    def make() -> bytes:
        season, table, current = _seasons.get((league_id, language), stamp, partial(_read, found))
        asked = {str(round.number): round.number for round in season.rounds}
        number = asked.get(request.GET.get("round", "")) or current
        context = {"league": found, "table": table, "number": number}
        return render(request, template, context | context_of(season, number)).content

    with snapshot():
        found, language = get_league(league_id), get_language()
        stamp = stamp_of(found)
        return HttpResponse(_pages.get((request.get_full_path(), language), stamp, make))


def _read(league: League) -> tuple[Season, Table, int]:
    season = Season(league)
    return season, table_of(season), current_round(season)


def _league_context(season: Season, number: int) -> dict[str, Any]:
    league, shown = season.league, _page_with(season, number)
    has_bracket = league.system.chart == "bracket"
    is_small = len(season.entries) <= LARGEST_CROSS_TABLE
    return {
        "rounds": [
            (r, fixture_lines(season, season.in_round(r.number)), resting(season, r.number))
            for r in shown
        ],
        "all_rounds": season.rounds if len(shown) < len(season.rounds) else [],
        "brackets": _last_pieces(brackets(season)) if has_bracket else [],
        "cross_tables": cross_tables(season) if shown and is_small and not has_bracket else [],
        "terms": [*describe_scheme(league), *describe_rules(league.full_rules)],
    }


def _screen_context(season: Season, number: int) -> dict[str, Any]:
    lines = fixture_lines(season, season.in_round(number))
    return {"lines": lines, "resting": resting(season, number)}


def _page_with(season: Season, number: int) -> list[Round]:
    """The run of rounds that is shown together with that one."""
    page: list[Round] = []
    fixtures = 0
    for round in season.rounds:
        size = len(season.in_round(round.number))
        if page and fixtures + size > FIXTURES_A_PAGE:
            if round.number > number:
                break
            page, fixtures = [], 0
        page.append(round)
        fixtures += size
    return page


def _last_pieces(pieces: list[Bracket]) -> list[Bracket]:
    """A very large bracket is drawn without its first rounds, which are listed below it anyway."""
    while len(pieces) > MOST_BRACKET_PIECES:
        pieces = [piece for piece in pieces if piece.rounds != pieces[0].rounds]
    return pieces
