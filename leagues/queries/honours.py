"""Who has won a club's leagues."""

from uuid import UUID

from django.db.models import QuerySet

from leagues.models import League
from leagues.queries.seasons import Season
from players.models import Club

LAST_CLOSED_FIRST = ["-closed_at", "-id"]


def honoured_leagues(club: Club) -> QuerySet[League]:
    return club.leagues.filter(status="closed").exclude(role="group")


def winners_of(season: Season) -> list[UUID]:
    table = season.standings() if season.rounds else []
    return [row.entry for row in table if row.place == 1]
