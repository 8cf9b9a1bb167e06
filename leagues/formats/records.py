"""What each entry's fixtures add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from leagues.formats.registry import FORMATS, format_for
from leagues.formats.results import Key, Meeting, Number, Scheme

Verdict = Literal["won", "drawn", "lost"]


@dataclass
class Record:
    won: int = 0
    drawn: int = 0
    lost: int = 0
    points: Number = 0
    scored: int = 0
    conceded: Number = 0
    meetings: list[Meeting] = field(default_factory=list)
    # Each opponent faced, with the two places.
    faced: list[tuple[Key, int, int]] = field(default_factory=list)

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    def book(self, verdict: Verdict, points: Number, scored: int = 0, conceded: Number = 0) -> None:
        setattr(self, verdict, getattr(self, verdict) + 1)
        self.points += points
        self.scored += scored
        self.conceded += conceded


def records_of(
    scheme: Scheme, entries: Iterable[Key], meetings: Iterable[Meeting]
) -> dict[Key, Record]:
    records = {entry: Record() for entry in entries}
    for meeting in meetings:
        for entry in meeting.entries:
            records[entry].meetings.append(meeting)
            _book(scheme, meeting, entry, records[entry])
    for record in records.values():
        record.points += scheme.per_board * record.scored
    return records


def booked_totals(scheme: Scheme, meeting: Meeting) -> tuple[int | None, ...]:
    """By entry: what was scored, or what is booked in its place."""
    winning, losing = scheme.walkover_totals
    is_walkover = meeting.outcome == "bye" and FORMATS[scheme.format].bye_is_walkover
    if meeting.outcome == "forfeit" or is_walkover:
        return tuple(winning if has_come(scheme, meeting, e) else losing for e in meeting.entries)
    return meeting.totals


def side_of(scheme: Scheme, meeting: Meeting, entry: Key) -> Sequence[Key]:
    if not scheme.has_partners:
        return (entry,)
    sides = format_for(scheme.format, scheme.has_partners).sides(meeting.entries)
    return next(side for side in sides if entry in side)


def has_come(scheme: Scheme, meeting: Meeting, entry: Key) -> bool:
    """One partner's absence is their side's."""
    return not meeting.absent or set(meeting.absent).isdisjoint(side_of(scheme, meeting, entry))


def _book(scheme: Scheme, meeting: Meeting, entry: Key, record: Record) -> None:
    points, came = scheme.points, has_come(scheme, meeting, entry)
    winning, losing = scheme.walkover_totals
    match meeting.outcome:
        case "played" if came:
            _book_played(scheme, meeting, entry, record)
        case "played":
            record.book("lost", points.loss)
        case "forfeit":
            if came:
                record.book("won", points.win, winning, losing)
            else:
                record.book("lost", points.loss, losing, winning)
            if FORMATS[scheme.format].forfeit_is_played:
                others = (other for other in meeting.entries if other != entry)
                record.faced += [(other, 1, 2) if came else (other, 2, 1) for other in others]
        case "bye" if FORMATS[scheme.format].bye_is_walkover:
            record.book("won", points.win, winning, losing)
        case "bye":
            record.book("won", points.win)
        case "excused":
            record.book("drawn", points.draw)


def _book_played(scheme: Scheme, meeting: Meeting, entry: Key, record: Record) -> None:
    rows = zip(meeting.entries, meeting.places, meeting.totals, strict=True)
    table = {who: (place, total or 0) for who, place, total in rows if place is not None}
    place, total = table[entry]
    for own in side_of(scheme, meeting, entry):
        del table[own]
    record.faced += [(other, place, theirs) for other, (theirs, _) in table.items()]
    record.book(
        "lost" if place > 1 else "drawn" if any(p == 1 for p, _ in table.values()) else "won",
        _average([scheme.points.between(place, theirs) for theirs, _ in table.values()]),
        total,
        _average([theirs for _, theirs in table.values()]),
    )


def _average(values: Sequence[Number]) -> Number:
    return values[0] if len(values) == 1 else Fraction(sum(values), len(values))
