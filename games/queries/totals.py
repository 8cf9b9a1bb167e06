"""Adding up the ledger by year and by month."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import F, QuerySet

from conventions.bulk import RawId, raw_id
from games.models import PeriodTotal, RatingChange
from games.periods import codes_of
from games.queries.replay import Step

SUMS = ("matches", "wins", "points", "gain")

Totals = dict[tuple[RawId, int], list[int]]  # the SUMS, by player and period


class Addend(NamedTuple):
    """What one RatingChange adds to its periods."""

    player: RawId
    at: datetime
    wins: int
    points: int
    gain: int


def addend_of(step: Step) -> Addend:
    gain = step.rating - step.rating_before
    return Addend(step.player_id, step.finished_at, step.won, step.total, gain)


def addends(changes: QuerySet[RatingChange]) -> QuerySet[Any, Any]:
    gain = F("rating") - F("rating_before")
    return changes.values_list(raw_id("player"), "finished_at", "won", "total", gain)


def add_up(zone: str, plus: Iterable[Addend], minus: Iterable[Addend] = ()) -> Totals:
    totals: Totals = defaultdict(lambda: [0] * len(SUMS))
    local = ZoneInfo(zone)
    for sign, rows in ((1, plus), (-1, minus)):
        for player, at, *figures in rows:
            for code in codes_of(at.astimezone(local)):
                sums = totals[player, code]
                for index, figure in enumerate((1, *figures)):
                    sums[index] += sign * figure
    return totals


def stored_totals(rows: QuerySet[PeriodTotal]) -> Totals:
    found = rows.values_list(raw_id("player"), "period", *SUMS)
    return {(player, period): sums for player, period, *sums in found}
