"""What withdrawing or reinstating an entry would do to each fixture."""

from dataclasses import replace
from typing import cast
from uuid import UUID

from django.db.models import Q

from leagues.formats.results import Outcome
from leagues.season.fixtures import FixtureState
from leagues.season.season import Season, played_by

Changes = list[tuple[FixtureState, FixtureState]]  # before and after


def changed_by_withdrawing(season: Season, entry: UUID) -> Changes:
    gone = {*season.withdrawn, entry}
    return [
        (fixture, _without(season, fixture, gone))
        for fixture in season.fixtures_of(entry)
        if not fixture.is_settled and not _awaits_card(season, fixture)
    ]


def changed_by_reinstating(season: Season, entry: UUID) -> Changes:
    gone, seats = season.withdrawn - {entry}, season.entries[entry].freed_seats
    # A knockout's later rounds were drawn on the earlier ones' forfeits.
    first = len(season.rounds) if season.league.get_format().winners_advance else 1
    fixtures = Season(season.league, focus=played_by([entry]) | Q(pk__in=[*seats])).fixtures
    seated = {fixture.round for fixture in fixtures if entry in fixture.entries}
    changes = []
    for fixture in fixtures:
        entries = list(fixture.entries)
        was_theirs = str(fixture.id) in seats and fixture.round not in seated
        if was_theirs and _has_kept_seat(season, fixture):
            seated.add(fixture.round)
            entries.insert(seats[str(fixture.id)], entry)
        elif not (fixture.but_for_withdrawal and entry in fixture.absent):
            continue
        if fixture.round >= first:
            outcome = cast(Outcome, fixture.but_for_withdrawal or fixture.outcome)
            restored = replace(fixture, entries=tuple(entries), outcome=outcome, absent=())
            changes.append((fixture, _without(season, restored, gone)))
    return changes


def _without(season: Season, fixture: FixtureState, gone: set[UUID]) -> FixtureState:
    staying = tuple(entry for entry in fixture.entries if entry not in gone)
    if staying and _seats_any_number(season):  # they only free their seats
        return replace(fixture, entries=staying, outcome=fixture.outcome if staying[1:] else "bye")
    if absent := tuple(entry for entry in fixture.entries if entry in gone):
        return replace(fixture, outcome="forfeit", absent=absent)
    return fixture if staying[1:] else replace(fixture, outcome="bye")


def _seats_any_number(season: Season) -> bool:
    format = season.league.get_format()
    return not format.is_two_sided and format.fewest_a_table() < season.league.entries_a_table


def _awaits_card(season: Season, fixture: FixtureState) -> bool:
    """A table of an earlier round or day was played, although its card is not typed yet."""
    if season.league.get_format().is_two_sided or fixture.outcome != "pending":
        return False
    day = season.round(fixture.round).date
    return fixture.round < len(season.rounds) or bool(day and day < season.league.club.today)


def _has_kept_seat(season: Season, fixture: FixtureState) -> bool:
    is_open = not fixture.is_settled or bool(fixture.but_for_withdrawal)
    return is_open and not fixture.match and len(fixture.entries) < season.league.entries_a_table
