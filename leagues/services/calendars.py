"""When and where fixtures are played."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, date, datetime, time
from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.dates import require_sensible
from conventions.refusals import Invalid
from leagues.formats.calendars import Calendar
from leagues.models import Fixture, Round
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season, get_fixture
from leagues.queries.times import moment_on, rounds_with_results, time_of
from leagues.refusals import FixtureSettled
from leagues.services.desk import differences, note, note_entries, organising
from leagues.services.notifying import fixtures_changed
from players.models import Account
from players.names import has_control_characters


def set_calendar(league_id: UUID, account: Account, calendar: Calendar | None) -> None:
    """With None, the rounds keep their dates, and later ones get none."""
    with organising(league_id, account) as season:
        league, before, has_moved = season.league, season.league.calendar, False
        if calendar:
            require_sensible(calendar.first, "first")
            calendar = replace(calendar, passed=tuple(rounds_with_results(season)))
            has_moved = move_rounds(season, calendar.dates(len(season.rounds)), calendar.time)
        league.calendar = calendar and calendar.stored()
        if has_moved or league.calendar != before:
            league.save(update_fields=["calendar"])
            action = "calendar_set" if calendar else "calendar_ended"
            note(league, account, action, calendar=league.calendar)


def move_rounds(season: Season, days: Mapping[int, date | None], at: time | None = None) -> bool:
    """With no time `at`, a fixture on its round's day goes with it. Says whether anything moved."""
    moved: list[FixtureState] = []
    rounds = []
    for number, day in days.items():
        round = season.round(number)
        for fixture in season.in_round(number):
            starts_at = _start_after_move(season, fixture, day, at)
            if not fixture.is_settled and (starts_at, day) != (fixture.starts_at, round.date):
                moved.append(replace(fixture, starts_at=starts_at, date=day))
        if round.date != day:
            round.date = day
            rounds.append(round)
    Round.objects.bulk_update(rounds, ["date"], batch_size=200)
    for (day, starts_at), own in groupby(moved, attrgetter("date", "starts_at")):
        together = list(own)
        Fixture.objects.filter(pk__in=[f.id for f in together]).update(starts_at=starts_at)
        going_ahead = [(f.id, f) for f in together if f.outcome == "pending"]
        fixtures_changed(season, going_ahead, "dated" if day else "undated", day)
    return bool(rounds or moved)


def _start_after_move(
    season: Season, fixture: FixtureState, day: date | None, at: time | None
) -> datetime | None:
    if at and fixture.outcome == "pending":
        return moment_on(season, day, at)
    own = time_of(season, fixture)
    return moment_on(season, day, own) if own else fixture.starts_at


def move_fixture(fixture_id: UUID, account: Account, **changes: Any) -> FixtureState:
    """Changes `starts_at`, `venue` or both."""
    with organising(get_fixture(fixture_id).league, account) as season:
        before = get_fixture(fixture_id)
        if "venue" in changes:
            changes["venue"] = clean_venue(changes["venue"])
        require_sensible(changes.get("starts_at"), "starts_at")
        after = replace(before, **changes)
        if not (changed := differences(_place(before), _place(after))):
            return before
        if before.is_settled:
            raise FixtureSettled
        Fixture.objects.filter(pk=fixture_id).update(**changes)
        day = (
            after.starts_at.astimezone(season.league.club.zone).date() if after.starts_at else None
        )
        fixtures_changed(season, [(fixture_id, after)], "moved", day)
        note_entries(
            season, account, "fixture_moved", before.entries, round=before.round, changed=changed
        )
        return get_fixture(fixture_id)  # with no venue of its own, it has its first entry's


def clean_venue(text: str | None) -> str:
    if has_control_characters(venue := " ".join((text or "").split())):
        raise Invalid(_("It cannot have control characters."), attr="venue")
    return venue


def _place(fixture: FixtureState) -> dict[str, Any]:
    start = fixture.starts_at and fixture.starts_at.astimezone(UTC).isoformat()
    return {"starts_at": start, "venue": fixture.venue}
