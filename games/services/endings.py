"""The one exit that every match takes to its result, and the one by which it is called off."""

from django.utils import timezone

from games import store
from games.engine.match import place_seats
from games.models import FinishReason, Status
from games.record import MatchRecord
from games.services.ratings import lock_ratings, rate_since


def finish(record: MatchRecord, reason: FinishReason, loser: int | None = None) -> None:
    match = record.match
    places = place_seats(record.rules, record.totals, loser)
    record.set_by_seat("place", places)
    match.status, match.finish_reason, match.ended_by = Status.FINISHED, reason, loser
    match.turn = match.due_at = None
    record.announce("match_finished", reason=reason.value, totals=record.totals, places=places)
    if not match.rated:
        match.finished_at = record.now
        return
    # Stamped under the lock, so that matches are rated in the order of their times.
    state = lock_ratings()
    state.finishes += 1
    state.save()
    match.finished_at, match.finish_order = timezone.now(), state.finishes
    store.save(record)
    rate_since(match.finished_at)


def call_off(record: MatchRecord, seat: int | None) -> None:
    match = record.match
    match.status = Status.CANCELLED
    match.turn = match.due_at = None
    record.announce("cancelled", seat=seat)
