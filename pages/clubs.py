from django.db.models import Case, F, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.paging import Pager
from conventions.snapshots import snapshot
from leagues.display.honours import (
    LAST_CLOSED_FIRST,
    honoured_leagues,
    light_page,
    series_winners,
    winners_of,
)
from leagues.season.labels import Label, member_labels
from leagues.season.season import Season
from pages.lists import cursor_errors_in_plain_words, page_of, search_in
from players.models import Club, Membership
from players.queries.clubs import get_club_for, members_of
from players.queries.players import name_matches
from players.queries.visibility import visible_to

MEMBERS_A_PAGE = 100
LEAGUES_A_PAGE = 10
HONOURS_A_PAGE = 30


@require_safe
def club(request: HttpRequest, slug: str) -> HttpResponse:
    found, search = get_club_for(None, slug), search_in(request)
    members = _public_members(found).filter(name_matches(search, "player__"))
    by_name = Pager(members.annotate(by_name=F("player__search_text")), ["by_name", "number"])
    page = page_of(request, by_name, MEMBERS_A_PAGE, "members")
    leagues = found.leagues.filter(competition=None).annotate(
        running=Case(When(status="open", then=1), default=0)
    )
    running_first = Pager(leagues, ["-running", "-created_at", "-id"])
    newest_first = Pager(found.competitions.all(), ["-created_at", "-id"])
    context = {
        "club": found,
        "search": search,
        "members": list(zip(page.rows, _labels(found, page.rows), strict=True)),
        "members_page": page,
        "competitions": page_of(request, newest_first, LEAGUES_A_PAGE, "competitions"),
        "leagues": page_of(request, running_first, LEAGUES_A_PAGE, "leagues"),
    }
    return render(request, "pages/club.html", context)


def _public_members(club: Club) -> QuerySet[Membership]:
    return members_of(club).filter(visible_to(None, "player__"))


def _labels(club: Club, shown: list[Membership]) -> list[Label]:
    """A member is numbered even if their namesake is on another page."""
    if not shown:
        return []
    names = {member.player.search_text.partition("\n")[0] for member in shown}
    alike = Q(*(Q(player__search_text__startswith=f"{n}\n") for n in names), _connector=Q.OR)
    namesakes = _public_members(club).filter(alike).exclude(pk__in=[member.pk for member in shown])
    return member_labels([*shown, *namesakes])[: len(shown)]


@require_safe
def honours(request: HttpRequest, slug: str) -> HttpResponse:
    with snapshot():
        found = get_club_for(None, slug)
        pager = Pager(honoured_leagues(found), LAST_CLOSED_FIRST)
        over = Pager(found.competitions.filter(is_finished=True), ["-created_at", "-id"])
        with cursor_errors_in_plain_words():
            page = light_page(pager, HONOURS_A_PAGE, request.GET.get("page"))
            series_page = light_page(over, HONOURS_A_PAGE, request.GET.get("series"))
        seasons = map(Season, page.rows)
        rows = [(s.league, [s.labels[entry] for entry in winners_of(s)]) for s in seasons]
        shown = [] if page.previous else series_page.rows
        series = [(one, series_winners(one)) for one in shown]
    context = {"club": found, "page": page, "rows": rows, "series": series}
    context["series_page"] = series_page
    return render(request, "pages/leagues/honours.html", context)
