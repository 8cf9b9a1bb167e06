"""Who is likely to be missing from the next round."""

from typing import Literal
from uuid import UUID

from leagues.queries.seasons import Season

Away = Literal["absent", "excused"]


def away_tonight(season: Season) -> dict[UUID, Away]:
    """Those who missed the last round, if it was today's, and those who have left the club."""
    away: dict[UUID, Away] = {}
    if season.rounds and _last_round_is_today(season):
        away.update(dict.fromkeys(map(UUID, season.rounds[-1].absent), "absent"))
        for fixture in season.in_round(len(season.rounds)):
            if not fixture.but_for_withdrawal:
                away.update(dict.fromkeys(fixture.absent, "absent"))
            if fixture.outcome == "excused":
                away[fixture.entries[0]] = "excused"
    away.update(dict.fromkeys(filter(season.has_left_club, season.active), "absent"))
    return away


def _last_round_is_today(season: Season) -> bool:
    club = season.league.club
    if day := season.rounds[-1].date:
        return day == club.today
    paired = season.league.changes.filter(action__in=["paired", "paired_by_hand"]).last()
    return paired is not None and paired.at.astimezone(club.zone).date() == club.today
