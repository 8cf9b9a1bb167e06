from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.snapshots import snapshot
from games.wording import describe_rules
from leagues.queries.charts import brackets, cross_tables
from leagues.queries.displays import describe_scheme, fixture_lines, table_of
from leagues.queries.next_steps import current_round
from leagues.queries.seasons import Season, get_league
from players.queries.clubs import get_club, members_of

REFRESH_SECONDS = 20
LARGEST_CROSS_TABLE = 48


@require_safe
def club(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_club(slug)
    context = {
        "club": found,
        "members": members_of(found),
        "leagues": found.leagues.order_by("-created_at"),
    }
    return render(request, "pages/club.html", context)


@require_safe
def league(request: HttpRequest, league_id: UUID) -> HttpResponse:
    with snapshot():
        season = Season(get_league(league_id))
        found, is_knockout = season.league, season.league.format == "knockout"
        has_cross_table = (
            season.rounds and not is_knockout and len(season.entries) <= LARGEST_CROSS_TABLE
        )
        context = {
            "league": found,
            "table": table_of(season),
            "rounds": [
                (r, fixture_lines(season, season.in_round(r.number))) for r in season.rounds
            ],
            "current": current_round(season),
            "brackets": brackets(season) if is_knockout else [],
            "cross_tables": cross_tables(season) if has_cross_table else [],
            "terms": [*describe_scheme(found), *describe_rules(found.full_rules)],
        }
    return render(request, "pages/league.html", context)


@require_safe
def screen(request: HttpRequest, league_id: UUID) -> HttpResponse:
    with snapshot():
        season = Season(get_league(league_id))
        number = current_round(season)
        lines = fixture_lines(season, season.in_round(number))
        context = {
            "league": season.league,
            "table": table_of(season),
            "number": number,
            "lines": lines,
        }
    response = render(request, "pages/screen.html", context)
    response["Refresh"] = REFRESH_SECONDS
    return response
