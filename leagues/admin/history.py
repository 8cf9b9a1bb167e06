from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from leagues.display.history import in_words
from leagues.models import Change, Competition

LINES_A_PAGE = 100


def changes_in(competition: Competition) -> QuerySet[Change]:
    """Returns the lines of its leagues' histories, and those of its club's that name it."""
    own = Q(league=None, club=competition.club_id, facts__title=competition.name)
    return Change.objects.filter(own | Q(league__in=competition.leagues.all()))


def history_context(
    request: HttpRequest, changes: QuerySet[Change], names_leagues: bool = False
) -> dict[str, Any]:
    ids = changes.order_by("-pk").values_list("pk", flat=True)
    page = Paginator(ids, LINES_A_PAGE).get_page(request.GET.get("page"))
    lines = in_words(changes.filter(pk__in=list(page)), names_leagues=names_leagues)
    return {"history": lines, "page": page}
