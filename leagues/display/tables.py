"""A league's table, ready for a page."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from uuid import UUID

from leagues.competitions.zones import zones_of
from leagues.formats.plans import Zone
from leagues.formats.records import Record
from leagues.formats.results import Number
from leagues.formats.standings import Standing
from leagues.models import Adjustment
from leagues.season.season import Season
from leagues.wording import TIEBREAKS, ZONES


class Decider(NamedTuple):
    """The tie-break that put a row below the one above it."""

    name: Any
    own: float
    above: float


class TableRow(NamedTuple):
    place: int
    label: str
    withdrawn: bool
    record: Record
    points: float
    conceded: float
    tiebreaks: list[tuple[float, bool]]  # each value, and whether it decided the row's place
    decider: Decider | None = None
    entry: UUID | None = None
    adjustment: float = 0
    zone: Zone | None = None
    is_below_line: bool = False  # the row above is in another zone

    @property
    def zone_in_words(self) -> str:
        return str(ZONES[self.zone]) if self.zone else ""


class Table(NamedTuple):
    tiebreaks: list[Any]
    rows: list[TableRow]
    adjustments: Sequence[tuple[str, Adjustment]] = ()
    has_no_winner: bool = False  # It is a closed cup whose final was not decided.


def plain(number: Number | float) -> float:
    return int(number) if number == int(number) else float(number)


def table_of(season: Season) -> Table:
    standings = season.standings()
    zones = zones_of(season, standings)
    rows = [
        TableRow(
            place=row.place,
            label=season.labels[row.entry],
            withdrawn=season.entries[row.entry].withdrawn,
            record=row.record,
            points=plain(row.points),
            conceded=plain(row.record.conceded),
            tiebreaks=[(plain(value), name == row.decided_by) for name, value in row.tiebreaks],
            decider=_decider(row, standings[index - 1]),
            entry=row.entry,
            adjustment=plain(row.adjustment),
            zone=zones.get(row.entry),
            is_below_line=index > 0
            and zones.get(row.entry) != zones.get(standings[index - 1].entry),
        )
        for index, row in enumerate(standings)
    ]
    adjustments = [(season.labels[each.entry_id], each) for each in season.adjustments]
    format = season.league.get_format()
    is_closed_cup = format.winners_advance and not season.league.is_open
    has_no_winner = is_closed_cup and not format.winners(season.progress(), ())
    names = [TIEBREAKS[name] for name in season.scheme.tiebreaks]
    return Table(names, rows, adjustments, has_no_winner)


def _decider(row: Standing, above: Standing) -> Decider | None:
    if (name := row.decided_by) is None:
        return None
    return Decider(TIEBREAKS[name], *(plain(dict(one.tiebreaks)[name]) for one in (row, above)))
