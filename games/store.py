"""Loading and storing a match. Every query on the path of a move is here."""

from contextlib import suppress
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from conventions.snapshots import snapshot
from conventions.wakeups import wake
from games.models import Deal, Event, Match, Seat
from games.record import MatchRecord
from games.refusals import NoSuchMatch

# Creating a match settles everything else.
_CHANGING = [
    "status",
    "version",
    "figures_version",
    "turn",
    "due_at",
    "bot_due_at",
    "finish_reason",
    "ended_by",
    "finished_at",
    "finish_order",
]


def load(match_id: UUID) -> MatchRecord:
    with snapshot():
        return _read(Match.objects.filter(pk=match_id))


def lock(match_id: UUID) -> MatchRecord:
    # `no_key`, or rating this match (a foreign key to it) could deadlock with changing it.
    return _read(Match.objects.select_for_update(no_key=True).filter(pk=match_id))


def lock_if_free(match_id: UUID) -> MatchRecord | None:
    with suppress(NoSuchMatch):
        return _read(
            Match.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=match_id)
        )
    return None


def save(record: MatchRecord) -> None:
    """Every change is announced, so a record with no new events has nothing to save."""
    if not record.new_events:
        return
    if record.match._state.adding:
        record.match.save(force_insert=True)
    else:
        record.match.save(update_fields=_CHANGING)
    for row in record.changed:
        row.save()
    Event.objects.bulk_create(record.new_events)
    wake(record.match.pk, *(seat.player_id for seat in record.seats if seat.player_id))
    record.changed, record.new_events = [], []


def _read(matches: QuerySet[Match]) -> MatchRecord:
    # Seats and deals are read apart from the match: after waiting for a lock, PostgreSQL
    # refreshes the locked row but not the rows joined to it.
    for match in matches:
        seats = Seat.objects.filter(match=match).select_related("player")
        return MatchRecord(
            match, list(seats), list(Deal.objects.filter(match=match).order_by("number"))
        )
    raise NoSuchMatch


def load_many(matches: QuerySet[Match]) -> list[MatchRecord]:
    """Call it inside one snapshot."""
    whole = matches.prefetch_related(
        Prefetch("seats", Seat.objects.select_related("player")),
        Prefetch("deals", Deal.objects.order_by("number")),
    )
    return [
        MatchRecord(match, list(match.seats.all()), list(match.deals.all()))
        for match in whole.iterator(chunk_size=500)
    ]


def add_many(records: list[MatchRecord]) -> None:
    """New sheets with no deals. Nobody can be waiting on them yet."""
    Match.objects.bulk_create(record.match for record in records)
    Seat.objects.bulk_create(seat for record in records for seat in record.seats)
    Event.objects.bulk_create(event for record in records for event in record.new_events)
