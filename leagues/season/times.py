"""When a result was played, if nobody says."""

from datetime import UTC, date, datetime, time

from django.db.models import Q
from django.utils import timezone

from conventions.dates import YEARS
from games.models import Status
from leagues.formats.results import UNSETTLED
from leagues.models import Fixture
from leagues.season.fixtures import FixtureState, read_fixtures
from leagues.season.season import Season


def noon_on(season: Season, day: date) -> datetime:
    return datetime.combine(day, time(12), season.league.zone)


def moment_on(season: Season, day: date | None, at: time | None) -> datetime | None:
    """By the club's clocks on that day."""
    return datetime.combine(day, at, season.league.zone).astimezone(UTC) if day and at else None


def day_of(season: Season, fixture: FixtureState) -> date | None:
    start = fixture.starts_at
    return start.astimezone(season.league.zone).date() if start else fixture.date


def time_of(season: Season, fixture: FixtureState) -> time | None:
    """When it starts, if that is on its round's day."""
    local = fixture.starts_at and fixture.starts_at.astimezone(season.league.zone)
    return local.time() if local and local.date() == fixture.date else None


def rounds_with_results(season: Season) -> list[int]:
    """Only the rounds with no finished match or confirmed card are read fixture by fixture."""
    played = Q(match__status=Status.FINISHED) | Q(totals__isnull=False)
    own = Fixture.objects.filter(played, round__league=season.league)
    known = set(own.values_list("round__number", flat=True).distinct())
    odd = Q(boards__isnull=False) | ~Q(outcome__in=[*UNSETTLED, "bye"])
    rest = Fixture.objects.filter(odd, round__league=season.league).exclude(round__number__in=known)
    others = read_fixtures(Fixture.objects.filter(pk__in=rest), season.league)
    return sorted(known | {f.round for f in others if f.is_settled and season.holds_a_record(f)})


def usual_time(
    season: Season, day: date | None, is_postponed: bool = False, starts_at: datetime | None = None
) -> datetime | None:
    """Its start or noon on its round's `day`, if that is past. None means now."""
    if starts_at and starts_at <= timezone.now():
        return starts_at
    if day and day.year in YEARS and day < season.league.club.today and not is_postponed:
        return noon_on(season, day)
    return None


def time_of_result(season: Season, fixture: FixtureState) -> datetime:
    """Of boards. A card keeps the time that it had when it was first sent."""
    usual = usual_time(season, fixture.date, fixture.outcome == "postponed", fixture.starts_at)
    return fixture.played_at or fixture.card_time or usual or timezone.now()


def dated_by_round(season: Season, number: int) -> list[FixtureState]:
    """The results that took their time from the round's date."""
    day = season.round(number).date
    return [
        fixture
        for fixture in season.in_round(number)
        if day
        and (fixture.made_its_match or fixture.card_time)
        and fixture.played_at in (noon_on(season, day), *_own_start(season, fixture))
    ]


def _own_start(season: Season, fixture: FixtureState) -> list[datetime | None]:
    return [fixture.starts_at] if time_of(season, fixture) else []
