"""One person's two entries in a league, and which of their fixtures stand when they are merged.

In a round robin, the two entries' fixtures against one opponent in one leg are called *twins*.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import count, zip_longest
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import UNFINISHED, Match, Seat, Status
from leagues.formats.twins import assign_rounds
from leagues.models import Board, Entry, Fixture, Side
from leagues.season.fixtures import FixtureState, matches_of, read_fixtures
from leagues.season.season import Season, entries_of
from players.models import Player


@dataclass(frozen=True)
class KeptFixture:
    """The one of two twins that stands, and the round that it has after the merge."""

    fixture: FixtureState
    twin: FixtureState | None
    round: int


@dataclass
class DoubleEntry:
    goes: Entry
    stays: Entry

    @property
    def can_be_redrawn(self) -> bool:
        format = self.goes.league.get_format()
        return format.is_drawn_whole and format.is_two_sided

    def is_drawn_afresh(self, season: Season) -> bool:
        """Says whether the whole draw can be made again, with nothing lost that somebody did."""
        typed = ["paired_by_hand", "fixture_moved", "result", "results_imported"]
        both = {self.goes.pk, self.stays.pk}
        remaining = len({*season.active} - both) + bool(both & {*season.active})
        return (
            self.can_be_redrawn
            and season.league.is_open
            and bool(self.dropped)
            and remaining > 1
            and all(f.outcome != "postponed" for f in season.fixtures)
            and not any(map(season.holds_a_record, season.fixtures))
            and not season.league.changes.filter(action__in=typed).exists()
        )

    def emptied_rounds(self, season: Season) -> list[int]:
        """Returns the rounds that the merge leaves with no fixture, unless it is drawn afresh."""
        changed = {f.id for f in [*self.dropped, *(one.fixture for one in self.standing)]}
        used = {f.round for f in season.fixtures if f.id not in changed}
        used |= {one.round for one in self.standing}
        return sorted({fixture.round for fixture in season.fixtures} - used)

    @cached_property
    def fixtures(self) -> list[FixtureState]:
        """Returns those of both entries."""
        return read_fixtures(self._rows())

    def fixtures_of(self, entry: Entry) -> list[FixtureState]:
        return [fixture for fixture in self.fixtures if entry.pk in fixture.entries]

    @property
    def meetings(self) -> list[FixtureState]:
        """Returns the fixtures between the two."""
        return [f for f in self.fixtures_of(self.goes) if self.stays.pk in f.entries]

    @cached_property
    def played(self) -> set[UUID]:
        """Returns the fixtures that have figures, whether or not those are final yet."""
        rows = self._rows()
        live = matches_of(rows).exclude(status__in=[Status.WAITING, Status.CANCELLED])
        written = Q(deals__isnull=False) | ~Q(status=Status.PLAYING)
        begun = set(live.filter(written).values_list("pk", flat=True))
        boards = Board.objects.filter(Q(in_app=False) | Q(match__in=begun), fixture__in=rows)
        return set(boards.values_list("fixture", flat=True)) | {
            f.id for f in self.fixtures if f.outcome == "played" or f.card or f.match in begun
        }

    def clashes(self) -> list[FixtureState]:
        """Returns the played fixtures that cannot stand: their meeting, and both of two twins."""
        found = [fixture for fixture in self.meetings if fixture.id in self.played]
        for twins in self._twins:
            if twins[1:] and all(fixture.id in self.played for fixture in twins):
                found += twins
        return found

    def first_shared_round(self) -> int | None:
        one, other = ({f.round for f in self.fixtures_of(e)} for e in (self.goes, self.stays))
        return min(one & other, default=None)

    @cached_property
    def standing(self) -> list[KeptFixture]:
        """Returns what stands in a round robin. A fixture changes its round only if it must."""
        if not self.can_be_redrawn:
            return []
        ranked = [sorted(twins, key=self._weight, reverse=True) for twins in self._twins]
        choices = {index: self._rounds_for(*twins) for index, twins in enumerate(ranked)}
        pinned = [index for index, twins in enumerate(ranked) if twins[0].id in self.played]
        rounds = assign_rounds(choices, pinned)
        standing = []
        for index, (best, *others) in enumerate(ranked):
            twin = next(iter(others), None)
            if index not in rounds:
                rounds[index] = self._free_round(best, set(rounds.values()))
            elif twin and twin.round == rounds[index] and self._weight(twin) == self._weight(best):
                best, twin = twin, best
            standing.append(KeptFixture(best, twin, rounds[index]))
        return standing

    @property
    def dropped(self) -> list[FixtureState]:
        return [*self.meetings, *(one.twin for one in self.standing if one.twin)]

    def _rows(self) -> QuerySet[Fixture]:
        sides = Side.objects.filter(entry__in=[self.goes, self.stays])
        return Fixture.objects.filter(pk__in=sides.values("fixture"))

    def _opponents(self, fixture: FixtureState) -> tuple[UUID, ...]:
        return tuple(pk for pk in fixture.entries if pk not in (self.goes.pk, self.stays.pk))

    @cached_property
    def _twins(self) -> list[list[FixtureState]]:
        """The fixture of the entry that stays is first. A fixture may have no twin."""
        legs: defaultdict[object, tuple[list[FixtureState], ...]] = defaultdict(lambda: ([], []))
        meetings = self.meetings
        for fixture in self.fixtures:
            if fixture not in meetings:
                legs[self._opponents(fixture)][self.goes.pk in fixture.entries].append(fixture)
        return [[*filter(None, pair)] for both in legs.values() for pair in zip_longest(*both)]

    def _weight(self, fixture: FixtureState) -> int:
        """Of two twins the heavier stands. A duplicate's own absence says nothing of the person."""
        if fixture.id in self.played:
            return 5
        if self.goes.pk in fixture.absent or self.stays.pk in fixture.absent:
            return 0 if fixture.but_for_withdrawal else 1
        if fixture.outcome == "void":
            return 1
        if fixture.outcome == "forfeit" and not fixture.but_for_withdrawal:
            return 4
        return 3 if fixture.match else 2

    def _rounds_for(self, fixture: FixtureState, twin: FixtureState | None = None) -> list[int]:
        """What is still to be played never goes back to a round that may be over."""
        if not twin or (twin.round < fixture.round and twin.is_settled and not fixture.is_settled):
            return [fixture.round]
        return [fixture.round, twin.round]

    def _free_round(self, fixture: FixtureState, own: set[int]) -> int:
        """Returns the first round after the fixture's own in which both its entries are free."""
        sides = Side.objects.filter(entry__in=self._opponents(fixture))
        busy = own | set(sides.values_list("round__number", flat=True))
        return next(number for number in count(fixture.round) if number not in busy)


def double_entries(gone: Player, kept: Player) -> list[DoubleEntry]:
    """Returns one for each league in which the two have different entries."""
    own = {entry.league_id: entry for entry in entries_of(kept.pk)}
    shared = entries_of(gone.pk).filter(league__in=own).select_related("league").order_by("league")
    return [DoubleEntry(one, own[one.league_id]) for one in shared if one != own[one.league_id]]


def lock_matches_of(gone: Player, kept: Player) -> None:
    """Play goes on while a league is locked, so a match could begin as its fixture is dropped."""
    live = Match.objects.filter(
        pk__in=Seat.objects.filter(player__in=[gone, kept]).values("match"), status__in=UNFINISHED
    )
    list(live.select_for_update(no_key=True).order_by("pk").values_list("pk"))
