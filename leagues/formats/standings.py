"""The table, worked out from the fixtures alone."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from leagues.formats.records import Record, records_of
from leagues.formats.registry import FORMATS
from leagues.formats.results import Key, Meeting, Number, Scheme, TieBreak
from leagues.formats.tiebreaks import TieBreaks


@dataclass
class Standing:
    entry: Key
    record: Record
    place: int = 0
    tiebreaks: list[tuple[TieBreak, Number]] = field(default_factory=list)
    decided_by: TieBreak | None = None
    adjustment: Number = 0

    @property
    def points(self) -> Number:
        """Tie-breaks read the record's own, so that a penalty costs no opponent anything."""
        return self.record.points + self.adjustment


def standings(
    scheme: Scheme,
    seeded: Sequence[Key],
    meetings: Collection[Meeting],
    withdrawn: Collection[Key] = (),
    adjustments: Mapping[Key, Number] | None = None,
) -> list[Standing]:
    """Entries that share a place are listed by seed."""
    struck = {entry for entry in withdrawn if is_struck(scheme, entry, meetings)}
    meetings = [meeting for meeting in meetings if struck.isdisjoint(meeting.entries)]
    records = records_of(scheme, (entry for entry in seeded if entry not in struck), meetings)
    tiebreaks = TieBreaks(scheme, records, rounds=max((m.round for m in meetings), default=0))

    extra = adjustments or {}
    rows = [Standing(e, record, adjustment=extra.get(e, 0)) for e, record in records.items()]
    rank = FORMATS[scheme.format].rank
    first = {row.entry: rank(row.entry, row.points, row.record.meetings) for row in rows}
    groups = list(_split(rows, first))
    for name in scheme.tiebreaks:
        groups = [part for group in groups for part in _break_tie(group, name, tiebreaks)]

    table: list[Standing] = []
    for group in groups:
        for row in group:
            row.place = len(table) + 1
        table += group
    return table


def is_struck(scheme: Scheme, withdrawn: Key, meetings: Collection[Meeting]) -> bool:
    has_choice = "withdrawal" in FORMATS[scheme.format].own_settings
    if not (has_choice and scheme.withdrawal == "strike_under_half"):
        return False
    played = [meeting.outcome == "played" for meeting in meetings if withdrawn in meeting.entries]
    return 2 * sum(played) < len(played)


def _break_tie(level: list[Standing], name: TieBreak, tiebreaks: TieBreaks) -> list[list[Standing]]:
    values = tiebreaks.values(name, [row.entry for row in level])
    reason_above, level[0].decided_by = level[0].decided_by, None
    for row in level:
        row.tiebreaks.append((name, values[row.entry]))
    parts = list(_split(level, values))
    for part in parts:
        part[0].decided_by = reason_above if part is parts[0] else name
    return parts


def _split(rows: list[Standing], values: Mapping[Key, Number]) -> Iterator[list[Standing]]:
    def value(row: Standing) -> Number:
        return -values[row.entry]

    return (list(group) for _, group in groupby(sorted(rows, key=value), key=value))
