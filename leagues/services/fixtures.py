"""Writing fixtures. Everything here needs the league's lock."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from itertools import zip_longest
from typing import Any
from uuid import UUID, uuid4

from django.utils import timezone

from conventions.bulk import insert_rows
from games.services.managed import void_managed
from leagues.formats.results import Meeting, Outcome
from leagues.models import Fixture, Round, Side
from leagues.queries.boards import boards_of
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season
from leagues.queries.times import moment_on, time_of
from leagues.services.limits import require_room_for_fixtures, require_room_for_round
from leagues.services.notifying import fixtures_changed
from players.models import Account

_FIXTURE_COLUMNS = (
    *("id", "round_id", "position", "outcome", "edits", "match_id", "made_its_match"),
    *("but_for_withdrawal", "is_catch_up", "starts_at", "venue"),
    *("card", "card_side"),
)
_SIDE_COLUMNS = ("fixture_id", "round_id", "entry_id", "position", "absent")


def drawn(season: Season, round: int, position: int, entries: Sequence[UUID]) -> Meeting:
    """A new fixture: a bye for one entry, and a forfeit by any that has withdrawn."""
    absent = tuple(entry for entry in entries if season.entries[entry].withdrawn)
    alone = season.league.system.sitting_out
    outcome: Outcome = "forfeit" if absent else "pending" if entries[1:] else alone
    return Meeting(
        round=round, position=position, entries=tuple(entries), outcome=outcome, absent=absent
    )


def add_fixtures(
    season: Season,
    meetings: Sequence[Meeting],
    sheets: Sequence[UUID | None] = (),
    begun: Collection[int] = (),
    typed: Collection[Meeting] = (),
    dates: Mapping[int, date] | None = None,
) -> None:
    """Makes any rounds that they need.

    `sheets` are their results, if they are played already, and `begun` the rounds under way.
    A forfeit is a withdrawal's doing, unless it is among the `typed`.
    A new round has its date from `dates`, or else the league's calendar, unless it is played.
    """
    last = max((meeting.round for meeting in meetings), default=0)
    if last > len(season.rounds):
        require_room_for_round(last)
    require_room_for_fixtures(season.league, len(meetings))
    calendar = season.league.dating
    played = {meeting.round for meeting, sheet in zip(meetings, sheets, strict=False) if sheet}
    days = {
        n: day for n, day in (calendar.dates(last) if calendar else {}).items() if n not in played
    }
    days |= dates or {}
    season.rounds += Round.objects.bulk_create(
        Round(league=season.league, number=number, date=days.get(number))
        for number in range(len(season.rounds) + 1, last + 1)
    )
    fixtures, sides, unplayed = [], [], []
    for meeting, sheet in zip_longest(meetings, sheets):
        pk, round_id = uuid4(), season.round(meeting.round).pk
        is_withdrawal = meeting.outcome == "forfeit" and meeting not in typed
        origin = "pending" if is_withdrawal else "", meeting.round in begun
        outcome = "pending" if sheet else meeting.outcome
        start = _usual_start(season, meeting.round) if meeting.outcome == "pending" else None
        place = None if start and origin[1] and start < timezone.now() else start, ""
        row = pk, round_id, meeting.position, outcome, 1, sheet, bool(sheet)
        fixtures.append((*row, *origin, *place, "", 0))
        sides += _sides(pk, round_id, meeting)
        unplayed += [] if sheet else [(pk, meeting)]
    insert_rows(Fixture, _FIXTURE_COLUMNS, fixtures)
    insert_rows(Side, _SIDE_COLUMNS, sides)
    fixtures_changed(season, unplayed)


def rewrite(
    season: Season,
    before: FixtureState,
    after: Meeting,
    match: UUID | None = None,
    but_for_withdrawal: str = "",
    is_quiet: bool = False,
) -> None:
    """`match` is its finished sheet if it is played, or else one still in play.

    A fixture of boards has none, and they must have been written by now.
    """
    has_boards = season.league.has_boards
    is_played = after.outcome == "played" and not has_boards
    finished = int(is_played)  # each match that it reads its result from counts for one version
    if season.league.best_of:
        finished = sum(board.in_app and not board.is_open for board in boards_of(before.id))
    Fixture.objects.filter(pk=before.id).update(
        outcome="pending" if is_played else after.outcome,
        edits=before.version + 1 - finished,
        match=None if has_boards else match,
        totals=after.totals if has_boards and after.outcome == "played" else None,
        made_its_match=is_played,
        but_for_withdrawal=but_for_withdrawal,
        starts_at=before.starts_at if is_quiet else _start_after(season, before, after),
    )
    Side.objects.filter(fixture=before.id).delete()
    insert_rows(Side, _SIDE_COLUMNS, _sides(before.id, season.round(after.round).pk, after))
    if is_quiet:
        return
    is_back_on = (before.outcome, after.outcome) == ("postponed", "pending")
    if after.outcome == "postponed" != before.outcome:
        fixtures_changed(season, [(before.id, after)], "postponed")
    elif after.entries != before.entries or before.but_for_withdrawal or is_back_on:
        fixtures_changed(season, [(before.id, after)])


def _usual_start(season: Season, number: int) -> datetime | None:
    calendar = season.league.dating
    return moment_on(season, season.round(number).date, calendar.time) if calendar else None


def _start_after(season: Season, before: FixtureState, after: Meeting) -> datetime | None:
    """A postponed fixture gives up its time on the round's evening, and gets it back with it."""
    if after.outcome == "postponed" != before.outcome and time_of(season, before):
        return None
    if after.outcome == "pending" != before.outcome:
        return before.starts_at or _usual_start(season, before.round)
    return before.starts_at


def void_match_of(fixture: FixtureState, account: Account, reason: str) -> None:
    if fixture.match and not fixture.is_between_boards:
        void_managed(fixture.match, account, reason)


def _sides(fixture_id: UUID, round_id: int, meeting: Meeting) -> list[tuple[Any, ...]]:
    return [
        (fixture_id, round_id, entry, position, entry in meeting.absent)
        for position, entry in enumerate(meeting.entries)
    ]
