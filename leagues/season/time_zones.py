"""What a club's change of time zone does to its leagues.

What is still to be played keeps its time by the clock, and what was played keeps its moment.
A closed league keeps the old zone, and follows the club only if it is reopened.
"""

from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.utils import timezone

from leagues.models import Fixture, League, Run
from leagues.models.leagues import LOCK_ORDER
from leagues.season.fixtures import FixtureState
from leagues.season.history import note
from leagues.season.notifying import fixtures_changed
from leagues.season.season import Season
from notices.services.gathering import one_step
from players.models import Account, Club


@one_step()
def follow_club(club: Club, account: Account, old: ZoneInfo) -> None:
    """Call this with the club locked, once it has its new zone."""
    for league in list(club.leagues.select_for_update(no_key=True).order_by(*LOCK_ORDER)):
        if league.is_open:
            _keep_clock_times(Season(league), account, old)
    closed = club.leagues.filter(status="closed")
    closed.filter(time_zone="").update(time_zone=old.key)
    closed.filter(time_zone=club.time_zone).update(time_zone="")
    for competition in club.competitions.all():  # for the leagues that it has yet to make
        unmade = [competition.settings, competition.plan.get("finals") or {}]
        if terms := [
            one["autorun"] for one in unmade if (one.get("autorun") or {}).get("starts_at")
        ]:
            for autorun in terms:
                _move_start(autorun, old, club.zone)
            competition.save(update_fields=["settings", "plan"])


def catch_up_with_club(season: Season, account: Account) -> None:
    """For a league that has just been reopened."""
    league, old = season.league, season.league.zone
    if league.time_zone:
        league.time_zone = ""
        league.save(update_fields=["time_zone"])
        _keep_clock_times(season, account, old)


def timed_fixtures(season: Season, *, only_unsettled: bool = False) -> list[FixtureState]:
    """Returns those that have a time and may still be played.

    That includes a forfeit or a void that is still ahead or that a withdrawal made, since it can be
    undone. It leaves out a fixture that has begun, or whose round the service has started.
    """
    now, league = timezone.now(), season.league
    started = league.run.round if league.runs_itself else 0

    def is_to_come(fixture: FixtureState, start: datetime) -> bool:
        if fixture.outcome == "played" or fixture.card:
            return False
        is_open = not fixture.is_settled or bool(fixture.but_for_withdrawal)
        return start > now or (is_open and not fixture.match and fixture.round > started)

    fixtures = season.unsettled() if only_unsettled else season.fixtures
    return [f for f in fixtures if f.starts_at and is_to_come(f, f.starts_at)]


def has_yet_to_start(league: League) -> bool:
    return league.runs_itself and not league.run.round


def _keep_clock_times(season: Season, account: Account, old: ZoneInfo) -> None:
    league, moved = season.league, []
    by_start: defaultdict[datetime, list[UUID]] = defaultdict(list)
    for fixture in timed_fixtures(season):
        start = _clock_time(league, fixture, old).replace(tzinfo=league.zone).astimezone(UTC)
        if start != fixture.starts_at:
            by_start[start].append(fixture.id)
            moved.append((fixture.id, replace(fixture, starts_at=start)))
    for start, ids in by_start.items():
        Fixture.objects.filter(pk__in=ids).update(starts_at=start)
    fixtures_changed(season, moved, "moved")
    is_start_moved = has_yet_to_start(league) and _move_run(league, old)
    if is_start_moved or any(fixture.starts_at for fixture in season.fixtures):
        count = len(moved) + is_start_moved
        note(league, account, "zone_changed", zone=league.zone.key, count=count)


def _clock_time(league: League, fixture: FixtureState, zone: ZoneInfo) -> datetime:
    """The calendar's own time is kept even where the old zone's clocks skipped it that night."""
    assert fixture.starts_at
    calendar = league.get_calendar()
    if calendar and calendar.time and fixture.date:
        usual = datetime.combine(fixture.date, calendar.time, zone)
        if usual.astimezone(UTC) == fixture.starts_at:
            return usual
    return fixture.starts_at.astimezone(zone).replace(fold=0)


def _move_run(league: League, old: ZoneInfo) -> bool:
    """Moves the start of a league that runs itself, and says whether that changed its moment."""
    start = _move_start(league.autorun, old, league.zone)
    if start == league.run.ends_at:
        return False
    league.save(update_fields=["autorun"])
    due_at = None if league.run.paused_at else start
    Run.objects.filter(league=league).update(ends_at=start, due_at=due_at)
    return True


def _move_start(autorun: dict[str, Any], old: ZoneInfo, new: ZoneInfo) -> datetime:
    local = datetime.fromisoformat(autorun["starts_at"]).astimezone(old)
    start = local.replace(tzinfo=new, fold=0).astimezone(UTC)
    autorun["starts_at"] = start.isoformat()
    return start
