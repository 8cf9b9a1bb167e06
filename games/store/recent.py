"""Matches in play as this process last saw them, which spares the next move its read.

Nothing here is trusted: `save_move` stores a move only if the database agrees with its record.
"""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from games.models import Deal, Seat
from games.record import MatchRecord
from games.store.columns import DEAL, MATCH

MATCHES_REMEMBERED = 500


class Kept(NamedTuple):
    """A move within a deal changes only the match and that deal, so the other rows are shared."""

    version: int
    match: Sequence[Any]
    deal: Sequence[Any]
    seats: list[Seat]
    earlier_deals: list[Deal]

    @classmethod
    def of(cls, record: MatchRecord) -> "Kept":
        match, (*earlier, deal) = record.match, record.deals
        return cls(match.version, MATCH.values(match), DEAL.values(deal), record.seats, earlier)

    def record(self) -> MatchRecord:
        deals = [*self.earlier_deals, DEAL.build(self.deal)]
        return MatchRecord(MATCH.build(self.match), self.seats, deals)


_recent: OrderedDict[UUID, Kept] = OrderedDict()
_lock = threading.Lock()


def remember(record: MatchRecord) -> None:
    if not record.is_at_table:
        return
    match, kept = record.match, Kept.of(record)
    with _lock:
        known = _recent.get(match.id)
        if known is None or known.version <= match.version:
            _recent[match.id] = kept
            _recent.move_to_end(match.id)
        if len(_recent) > MATCHES_REMEMBERED:
            _recent.popitem(last=False)


def recall(match_id: UUID, version: int) -> MatchRecord | None:
    """The caller may change its match and its last deal, which are made afresh."""
    with _lock:
        if (known := _recent.get(match_id)) is None or known.version != version:
            return None
    return known.record()
