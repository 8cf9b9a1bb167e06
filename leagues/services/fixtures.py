"""Writing fixtures. Everything here needs the league's lock."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any
from uuid import UUID

from games.services.managed import void_managed
from leagues.formats.results import Meeting
from leagues.models import Fixture, Round, Side
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season
from players.models import Account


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
    sheets: Sequence[UUID] = (),
    begun: Collection[int] = (),
) -> None:
    """Makes any rounds that they need.

    `sheets` are their results, if they are played already, and `begun` the rounds under way.
    """
    for number in range(len(season.rounds) + 1, max((m.round for m in meetings), default=0) + 1):
        season.rounds.append(Round.objects.create(league=season.league, number=number))
    rows = [
        Fixture(
            round=season.round(m.round),
            position=m.position,
            outcome=m.outcome,
            but_for_withdrawal="pending" if m.outcome == "forfeit" else "",
            is_catch_up=m.round in begun,
        )
        for m in meetings
    ]
    for row, sheet in zip(rows, sheets, strict=False):
        row.match_id, row.made_its_match = sheet, True
    Fixture.objects.bulk_create(rows)
    Side.objects.bulk_create(
        side
        for row, meeting in zip(rows, meetings, strict=True)
        for side in _sides(season, row.pk, meeting)
    )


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
    Side.objects.bulk_create(_sides(season, before.id, after))


def void_match_of(fixture: FixtureState, account: Account, reason: str) -> None:
    if fixture.match:
        void_managed(fixture.match, account, reason)


def _sides(season: Season, fixture_id: UUID, meeting: Meeting) -> Iterable[Side]:
    round_id = season.round(meeting.round).pk
    return (
        Side(
            fixture_id=fixture_id,
            round_id=round_id,
            entry_id=entry,
            position=position,
            absent=entry in meeting.absent,
        )
        for position, entry in enumerate(meeting.entries)
    )
