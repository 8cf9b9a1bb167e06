"""Who is likely to be missing from the next round."""

from typing import Literal
from uuid import UUID

from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season

Away = Literal["absent", "excused"]


def away_tonight(season: Season) -> dict[UUID, Away]:
    """Those who missed today's last round, even if it was undone, and those who left the club."""
    away: dict[UUID, Away] = {}
    club, actions = season.league.club, ["paired", "paired_by_hand", "undone"]
    last = season.league.changes.filter(action__in=actions).last()
    if last and "away" in last.facts and last.at.astimezone(club.zone).date() == club.today:
        away.update({UUID(entry): how for entry, how in last.facts["away"].items()})
    elif season.rounds and _last_round_is_today(season):
        away.update(away_in(season, len(season.rounds)))
    away.update(dict.fromkeys(filter(season.has_left_club, season.active), "absent"))
    return away


def away_in(season: Season, number: int) -> dict[UUID, Away]:
    away: dict[UUID, Away] = dict.fromkeys(map(UUID, season.round(number).absent), "absent")
    for fixture in season.in_round(number):
        if not fixture.but_for_withdrawal:
            away.update(dict.fromkeys(fixture.absent, "absent"))
        if fixture.outcome == "excused" and not _was_left_over(season, fixture):
            away[fixture.entries[0]] = "excused"
    return away


def _was_left_over(season: Season, fixture: FixtureState) -> bool:
    """They were there, and it was their turn to sit out."""
    is_by_pairing = season.league.system.sitting_out == "excused"
    return is_by_pairing and str(fixture.entries[0]) not in season.round(fixture.round).excused


def _last_round_is_today(season: Season) -> bool:
    club = season.league.club
    if day := season.rounds[-1].date:
        return day == club.today
    paired = season.league.changes.filter(action__in=["paired", "paired_by_hand"]).last()
    return paired is not None and paired.at.astimezone(club.zone).date() == club.today
