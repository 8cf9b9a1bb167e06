"""Writing fixtures. Everything here needs the league's lock."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from typing import Any
from uuid import UUID, uuid4

from conventions.bulk import insert_rows
from games.services.managed import void_managed
from leagues.formats.results import Meeting
from leagues.models import Fixture, Round, Side
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season
from leagues.services.limits import require_room_for_fixtures, require_room_for_round
from leagues.services.notifying import fixtures_changed
from players.models import Account

_FIXTURE_COLUMNS = (
    *("id", "round_id", "position", "outcome", "edits", "match_id", "made_its_match"),
    *("but_for_withdrawal", "is_catch_up"),
)
_SIDE_COLUMNS = ("fixture_id", "round_id", "entry_id", "position", "absent")


def drawn(season: Season, round: int, position: int, entries: Sequence[UUID]) -> Meeting:
    """A new fixture: a bye for one entry, and a forfeit by any that has withdrawn."""
    absent = tuple(entry for entry in entries if season.entries[entry].withdrawn)
    outcome: Any = "forfeit" if absent else "pending" if entries[1:] else "bye"
    return Meeting(
        round=round, position=position, entries=tuple(entries), outcome=outcome, absent=absent
    )


def add_fixtures(
    season: Season,
    meetings: Sequence[Meeting],
    sheets: Sequence[UUID | None] = (),
    begun: Collection[int] = (),
    typed: Collection[Meeting] = (),
) -> None:
    """Makes any rounds that they need.

    `sheets` are their results, if they are played already, and `begun` the rounds under way.
    A forfeit is a withdrawal's doing, unless it is among the `typed`.
    """
    last = max((meeting.round for meeting in meetings), default=0)
    if last > len(season.rounds):
        require_room_for_round(last)
    require_room_for_fixtures(season.league, len(meetings))
    season.rounds += Round.objects.bulk_create(
        Round(league=season.league, number=number)
        for number in range(len(season.rounds) + 1, last + 1)
    )
    fixtures, sides, unplayed = [], [], []
    for meeting, sheet in zip_longest(meetings, sheets):
        pk, round_id = uuid4(), season.round(meeting.round).pk
        is_withdrawal = meeting.outcome == "forfeit" and meeting not in typed
        origin = "pending" if is_withdrawal else "", meeting.round in begun
        outcome = "pending" if sheet else meeting.outcome
        fixtures.append((pk, round_id, meeting.position, outcome, 1, sheet, bool(sheet), *origin))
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
) -> None:
    """`match` is its finished sheet if it is played, or else one still in play."""
    is_played = after.outcome == "played"
    Fixture.objects.filter(pk=before.id).update(
        outcome="pending" if is_played else after.outcome,
        edits=before.version + 1 - is_played,  # a finished match counts for one version itself
        match=match,
        made_its_match=is_played,
        but_for_withdrawal=but_for_withdrawal,
    )
    Side.objects.filter(fixture=before.id).delete()
    insert_rows(Side, _SIDE_COLUMNS, _sides(before.id, season.round(after.round).pk, after))
    is_back_on = (before.outcome, after.outcome) == ("postponed", "pending")
    if after.outcome == "postponed" != before.outcome:
        fixtures_changed(season, [(before.id, after)], "postponed")
    elif after.entries != before.entries or before.but_for_withdrawal or is_back_on:
        fixtures_changed(season, [(before.id, after)])


def void_match_of(fixture: FixtureState, account: Account, reason: str) -> None:
    if fixture.match:
        void_managed(fixture.match, account, reason)


def _sides(fixture_id: UUID, round_id: int, meeting: Meeting) -> list[tuple[Any, ...]]:
    return [
        (fixture_id, round_id, entry, position, entry in meeting.absent)
        for position, entry in enumerate(meeting.entries)
    ]
