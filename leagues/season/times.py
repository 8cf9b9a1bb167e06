"""When a result was played, if nobody says."""

from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from django.db.models import Q
from django.utils import timezone

from conventions.dates import YEARS
from games.models import Status
from leagues.formats.results import UNSETTLED
from leagues.models import Change, Fixture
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
    """The results that took their time from the round's date, in any zone that the club has had."""
    day = season.round(number).date
    typed = [f for f in season.in_round(number) if f.made_its_match or f.card_time]
    if not (day and typed):
        return []
    zones = [season.league.zone, *_earlier_zones(season)]
    noons = [datetime.combine(day, time(12), zone) for zone in zones]

    def is_own_start(fixture: FixtureState) -> bool:
        start = fixture.starts_at
        days = [start.astimezone(zone).date() for zone in zones] if start else []
        return fixture.played_at == start and day in days

    return [fixture for fixture in typed if fixture.played_at in noons or is_own_start(fixture)]


def _earlier_zones(season: Season) -> list[ZoneInfo]:
    changes = Change.objects.filter(club=season.league.club_id, league=None, action="club_changed")
    changed = [facts.get("changed", {}) for facts in changes.values_list("facts", flat=True)]
    return [ZoneInfo(one["time_zone"][0]) for one in changed if "time_zone" in one]
