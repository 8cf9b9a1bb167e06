"""Who has won a club's leagues."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import QuerySet

from leagues.competitions.state import CompetitionState
from leagues.models import Competition, League
from leagues.season.labels import Label
from leagues.season.season import Season
from players.models import Club

MOST_SERIES = 20
LAST_CLOSED_FIRST = ["-closed_at", "-id"]


def honoured_leagues(club: Club) -> QuerySet[League]:
    return club.leagues.filter(status="closed").exclude(role="group")


def winners_of(season: Season) -> Sequence[UUID]:
    """Says who has won a league, or would have if it closed now. Nothing else decides that."""
    first = [row.entry for row in season.standings() if row.place == 1]
    first = first[:1] if first and first[0] in season.settled_ties else first
    return season.league.get_format().winners(season.progress(), first)


def series_winners(club: Club) -> list[tuple[Competition, list[Label]]]:
    """Of the series that are over, the newest first."""
    over = club.competitions.filter(is_finished=True).order_by("-created_at")[:MOST_SERIES]
    tables = ((series, CompetitionState(series).series_table()[1]) for series in over)
    return [(series, [row.label for row in rows if row.place == 1]) for series, rows in tables]
