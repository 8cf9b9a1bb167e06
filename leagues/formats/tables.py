"""Seating everyone at tables of three or four, among people whom they have met least."""

from collections.abc import Collection, Sequence
from itertools import permutations
from random import Random

from leagues.formats.base import LeagueFormat, Progress, Tables, in_order, require_two
from leagues.formats.base import translatable as _
from leagues.formats.results import Key, Meeting, NoPairing, Points
from leagues.formats.rotating import RotatingPartners

SWAPS = 1500
WANDERING = 0.08  # the share of swaps made at random, to climb out of a dead end
# In a larger room than this, few have met. It starts from a seating by lot, and each swap is chosen
# among a sample of this size.
LARGE_ROOM = 200


class AtTables(LeagueFormat):
    name = "tables"
    title = _("Tables of three or four")
    summary = _("Tables: each evening new company, three or four to a table.")
    usual_points = Points(6, 3, 0)
    usual_tiebreaks = ("wins", "scored")
    own_settings = ("table_size",)
    takes_pairs = is_two_sided = False
    with_partners = RotatingPartners()

    def pair(self, progress: Progress, here: Sequence[Key]) -> list[Tables]:
        require_two(here)
        random = Random(progress.rounds + 1)
        return [in_order(seat(here, progress.table_size, progress.meetings, random))]


def table_sizes(people: int, table_size: int) -> list[int]:
    """As few tables as will do, and as even as they can be."""
    tables = -(-people // table_size)
    smallest, larger = divmod(people, tables)
    return [smallest + 1] * larger + [smallest] * (tables - larger)


def seat(
    seeded: Sequence[Key], table_size: int, meetings: Collection[Meeting], random: Random
) -> list[tuple[Key, ...]]:
    """A local search: the best seating that it finds, which is not always the best there is."""
    if len(seeded) < 2:
        raise NoPairing
    if len(seeded) > LARGE_ROOM and meetings:
        seeded = random.sample(seeded, len(seeded))
    plan = _Plan(seeded, table_size, meetings)
    best, least = plan.tables(), plan.cost
    for _swap in range(SWAPS):
        if least == plan.floor or len(best) == 1:
            break
        plan.improve(random)
        if plan.cost < least:
            best, least = plan.tables(), plan.cost
    return [tuple(seeded[person] for person in table) for table in best]


class _Plan:
    def __init__(
        self, seeded: Sequence[Key], table_size: int, meetings: Collection[Meeting]
    ) -> None:
        self._people = people = range(len(seeded))
        index = {entry: person for person, entry in enumerate(seeded)}
        # One repeat costs more than any choice of who sits at the short tables.
        repeat = len(seeded) * (len(meetings) + 1)
        self._met = [[0] * len(seeded) for _ in people]
        self._shorts = [0] * len(seeded)
        for meeting in meetings:
            sat = [index[entry] for entry in meeting.present if entry in index]
            if len(meeting.present) > 1:
                for a, b in permutations(sat, 2):
                    self._met[a][b] += repeat
                for person in sat:
                    self._shorts[person] += len(meeting.entries) < table_size

        sizes = table_sizes(len(seeded), table_size)
        self._is_short = [size < table_size for size in sizes]
        self._tables = [list(people[number :: len(sizes)]) for number in range(len(sizes))]
        self._at = [person % len(sizes) for person in people]
        in_short = [person for person in people if self._is_short[self._at[person]]]
        self.floor = sum(sorted(self._shorts)[: len(in_short)])
        self._fair_share = max(sorted(self._shorts)[: len(in_short)], default=0)
        repeats = sum(
            self._met[a][b] for table in self._tables for a in table for b in table if a < b
        )
        self.cost = repeats + sum(self._shorts[person] for person in in_short)

    def tables(self) -> list[list[int]]:
        return [sorted(table) for table in self._tables]

    def improve(self, random: Random) -> None:
        people: Sequence[int] = self._people
        if len(people) > LARGE_ROOM:
            people = random.sample(people, LARGE_ROOM)
        unhappy = [p for p in people if self._burden(p, self._at[p], p) > self._fair_share]
        a = random.choice(unhappy if unhappy and random.random() < 0.7 else people)
        others = [b for b in people if self._at[b] != self._at[a]]
        random.shuffle(others)
        b = (
            others[0]
            if random.random() < WANDERING
            else min(others, key=lambda b: self._change(a, b))
        )
        self.cost += self._change(a, b)
        here, there = self._tables[self._at[a]], self._tables[self._at[b]]
        here[here.index(a)], there[there.index(b)] = b, a
        self._at[a], self._at[b] = self._at[b], self._at[a]

    def _change(self, a: int, b: int) -> int:
        here, there = self._at[a], self._at[b]
        after = self._burden(a, there, b) + self._burden(b, here, a)
        return after - self._burden(a, here, a) - self._burden(b, there, b)

    def _burden(self, person: int, table: int, leaving: int) -> int:
        met = self._met[person]
        repeats = sum(map(met.__getitem__, self._tables[table])) - met[leaving]
        return repeats + self._shorts[person] * self._is_short[table]
