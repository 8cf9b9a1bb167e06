"""Matches in play as this process last saw them, which spares the next move its read.

Nothing here is trusted: `save_move` stores a move only if the database agrees with its record.
"""

import threading
from collections import OrderedDict
from uuid import UUID

from games.record import MatchRecord
from games.store.columns import DEAL, MATCH

MATCHES_REMEMBERED = 500

_recent: OrderedDict[UUID, MatchRecord] = OrderedDict()
_lock = threading.Lock()


def remember(record: MatchRecord) -> None:
    if not record.is_at_table:
        return
    # A move within a deal changes only the match and that deal, so the other rows can be shared.
    match = MATCH.copy(record.match)
    deals = [*record.deals[:-1], DEAL.copy(record.deals[-1])]
    with _lock:
        known = _recent.get(match.id)
        if known is None or known.match.version <= match.version:
            _recent[match.id] = MatchRecord(match, record.seats, deals, record.now)
            _recent.move_to_end(match.id)
        if len(_recent) > MATCHES_REMEMBERED:
            _recent.popitem(last=False)


def recall(match_id: UUID, version: int) -> MatchRecord | None:
    """The caller may change it, since nobody else is given it."""
    with _lock:
        known = _recent.pop(match_id, None)
    if known is None or known.match.version != version:
        return None
    return MatchRecord(known.match, known.seats, known.deals)
