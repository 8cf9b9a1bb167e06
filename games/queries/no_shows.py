"""Whose doing it is that an online match has not been played."""

from games.models import Status
from games.models.matches import CancelReason
from games.record import MatchRecord


def seats_at_fault(record: MatchRecord) -> set[int]:
    """For one that is waiting or cancelled. Whoever cancels it gives the others no chance."""
    match = record.match
    if match.status == Status.WAITING or match.cancel_reason == CancelReason.EXPIRED:
        return {seat.number for seat in record.seats if not seat.joined}
    if match.cancel_reason == CancelReason.NO_SHOW:
        return {record.position.turn}
    if match.cancel_reason == CancelReason.VOIDED:
        return set()
    seat = match.events.filter(type="cancelled").latest("number").public["seat"]
    suspended = {s.number for s in record.seats if s.player and s.player.suspended}
    return suspended if seat is None else {seat}
