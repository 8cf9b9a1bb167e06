"""When a result was played, if nobody says."""

from datetime import date, datetime, time

from conventions.dates import YEARS
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season


def noon_on(season: Season, day: date) -> datetime:
    return datetime.combine(day, time(12), season.league.club.zone)


def usual_time(season: Season, day: date | None, is_postponed: bool = False) -> datetime | None:
    """Noon on its round's `day` if that is past. None means now."""
    if day and day.year in YEARS and day < season.league.club.today and not is_postponed:
        return noon_on(season, day)
    return None


def dated_by_round(season: Season, number: int) -> list[FixtureState]:
    """The results that took their time from the round's date."""
    day = season.round(number).date
    return [
        fixture
        for fixture in season.in_round(number)
        if day and fixture.made_its_match and fixture.played_at == noon_on(season, day)
    ]
