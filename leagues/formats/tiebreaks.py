"""The value of each tie-break."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from leagues.formats.records import Record
from leagues.formats.registry import FORMATS
from leagues.formats.results import Key, Number, Scheme, TieBreak


class Opponent(NamedTuple):
    points: Number
    halves_won: int  # 2 for a win, 1 for a draw
    missed: bool = False  # by the entry's own doing


class TieBreaks:
    def __init__(self, scheme: Scheme, records: Mapping[Key, Record], rounds: int) -> None:
        self._scheme, self._records, self._rounds = scheme, records, rounds
        self._fills_rounds = FORMATS[scheme.format].fills_unplayed_rounds
        self._opponents = cache(self._find_opponents)
        self._strength = cache(self._find_strength)

    def values(self, name: TieBreak, level: Collection[Key]) -> dict[Key, Number]:
        """For a group of entries that are level so far."""
        if name == "head_to_head":
            return self._head_to_head(set(level))
        return {entry: self._value(name, entry) for entry in level}

    def _value(self, name: TieBreak, entry: Key) -> Number:
        record = self._records[entry]
        match name:
            case "difference":
                return record.scored - record.conceded
            case "scored":
                return record.scored
            case "wins":
                return record.won
        opponents = self._opponents(entry)
        if name == "sonneborn_berger":
            return Fraction(sum(each.points * each.halves_won for each in opponents), 2)
        total = sum(each.points for each in opponents)
        if name == "buchholz_cut1" and opponents:
            return total - min(opponents, key=lambda each: (not each.missed, each.points)).points
        return total

    def _head_to_head(self, level: set[Key]) -> dict[Key, Number]:
        among = {e: [game for game in self._records[e].faced if game[0] in level] for e in level}
        if any(len({game[0] for game in games}) < len(level) - 1 for games in among.values()):
            return dict.fromkeys(level, 0)
        between = self._scheme.points.between
        return {
            e: sum(between(mine, theirs) for _, mine, theirs in games) for e, games in among.items()
        }

    def _find_opponents(self, entry: Key) -> list[Opponent]:
        faced = [
            Opponent(self._strength(other), 1 + (mine < theirs) - (mine > theirs))
            for other, mine, theirs in self._records[entry].faced
        ]
        return faced + self._stand_ins(entry) if self._fills_rounds else faced

    def _stand_ins(self, entry: Key) -> list[Opponent]:
        """For a Swiss entry's unplayed rounds, as in FIDE's rules of March 2026."""
        record = self._records[entry]
        usual = min(record.points, self._scheme.points.draw * self._rounds)
        stand_ins = [Opponent(usual, 0, missed=True)] * (self._rounds - len(record.meetings))
        for meeting in record.meetings:
            if meeting.outcome == "forfeit":
                (other,) = (who for who in meeting.entries if who != entry)
                points, missed = min(record.points, self._strength(other)), entry in meeting.absent
                stand_ins.append(Opponent(points, 0 if missed else 2, missed))
            elif meeting.outcome in ("bye", "excused", "void"):
                halves = {"bye": 2, "excused": 1, "void": 0}[meeting.outcome]
                stand_ins.append(Opponent(usual, halves, missed=meeting.outcome == "excused"))
        return stand_ins

    def _find_strength(self, entry: Key) -> Number:
        """Its points as an opponent. In a Swiss, absences after it stopped coming are draws."""
        record = self._records[entry]
        if not self._fills_rounds:
            return record.points
        # FIDE 16.2.5 and 16.3.2: forfeiting, or being excused, is not coming back.
        came = (m.round for m in record.meetings if m.outcome != "excused" and entry in m.present)
        last = max(came, default=0)
        unpaired = self._rounds - last - sum(meeting.round > last for meeting in record.meetings)
        return record.points + self._scheme.points.draw * unpaired
