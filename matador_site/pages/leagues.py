from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.snapshots import snapshot
from games.wording import describe_rules
from leagues.queries.charts import brackets, cross_tables
from leagues.queries.displays import describe_scheme, fixture_lines, resting, table_of
from leagues.queries.labels import member_labels
from leagues.queries.next_steps import current_round
from leagues.queries.seasons import Season, get_league
from players.queries.clubs import get_club, members_of

REFRESH_SECONDS = 20
LARGEST_CROSS_TABLE = 48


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
    with snapshot():
        season = Season(get_league(league_id))
        found, has_bracket = season.league, season.league.system.chart == "bracket"
        has_cross_table = (
            season.rounds and not has_bracket and len(season.entries) <= LARGEST_CROSS_TABLE
        )
        context = {
            "league": found,
            "table": table_of(season),
            "rounds": [
                (r, fixture_lines(season, season.in_round(r.number)), resting(season, r.number))
                for r in season.rounds
            ],
            "current": current_round(season),
            "brackets": brackets(season) if has_bracket else [],
            "cross_tables": cross_tables(season) if has_cross_table else [],
            "terms": [*describe_scheme(found), *describe_rules(found.full_rules)],
        }
    return render(request, "pages/league.html", context)


@require_safe
def screen(request: HttpRequest, league_id: UUID) -> HttpResponse:
    with snapshot():
        season = Season(get_league(league_id))
        asked = {str(round.number): round.number for round in season.rounds}
        number = asked.get(request.GET.get("round", "")) or current_round(season)
        lines = fixture_lines(season, season.in_round(number))
        context = {
            "league": season.league,
            "table": table_of(season),
            "number": number,
            "lines": lines,
            "resting": resting(season, number),
        }
    response = render(request, "pages/screen.html", context)
    response["Refresh"] = REFRESH_SECONDS
    return response
