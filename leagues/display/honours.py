"""Who has won a club's leagues."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, QuerySet

from conventions.paging import Pager, Slice
from leagues.competitions.state import CompetitionState
from leagues.models import Competition, League
from leagues.season.labels import Label
from leagues.season.season import Season
from players.models import Club

# Each winner is worked out from all its league's fixtures, so a page of large leagues is shorter.
FIXTURES_A_PAGE = 6000
FIXTURES_LIKE_A_LEAGUE = 50  # what reading one more league costs, in fixtures
LAST_CLOSED_FIRST = ["-closed_at", "-id"]


def honoured_leagues(club: Club) -> QuerySet[League]:
    return club.leagues.filter(status="closed").exclude(role="group")


def winners_of(season: Season) -> Sequence[UUID]:
    """Says who has won a league, or would have if it closed now. Nothing else decides that."""
    first = [row.entry for row in season.standings() if row.place == 1]
    first = first[:1] if first and first[0] in season.settled_ties else first
    return season.league.get_format().winners(season.progress(), first)


def series_winners(series: Competition) -> list[Label]:
    return [row.label for row in CompetitionState(series).series_table()[1] if row.place == 1]


def light_page(pager: Pager, limit: int, cursor: str | None = None) -> Slice[Any]:
    """Returns a page of leagues, or of series, whose winners are quick to work out."""
    page, costs = pager.page(limit, cursor), Counter[UUID]()
    ids = {row.pk for row in page.rows}
    leagues = League.objects.filter(Q(pk__in=ids) | Q(competition__in=ids))
    for pk, series, size in leagues.values_list("pk", "competition", Count("rounds__fixtures")):
        costs[pk if pk in ids else series] += size + FIXTURES_LIKE_A_LEAGUE
    if costs.total() <= FIXTURES_A_PAGE or limit == 1:
        return page
    return light_page(pager, limit // 2, cursor)
