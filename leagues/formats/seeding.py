"""Seeding the finals, so that entries from one group meet again as late as they can.

Seeds go by place in the group: first all the winners, then all the runners-up, and so on. Only
entries of the same place change seeds with each other, so the winners keep the top seeds and byes.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from random import Random

from leagues.formats.knockout import first_round
from leagues.formats.results import Key

# For so many seeds, counted from 0: who would meet in the first round.
FirstRound = Callable[[int], Collection[Sequence[int]]]
# A draw is tried again while it falls short, until this many entries have been placed in all.
_MOST_PLACINGS = 6000


def seed_bracket(groups: Sequence[Sequence[Key]]) -> list[Key]:
    """Puts a group's first two in different halves, its first four in different quarters, etc."""
    total = sum(map(len, groups))
    if total < 2:
        return list(chain(*groups))
    slots = {
        seed: 2 * position + side
        for position, pair in first_round(range(total)).items()
        for side, seed in enumerate(pair)
    }
    draws, random = [], Random(0)  # a preview and the real draw must be the same
    for attempt in range(max(1, _MOST_PLACINGS // total)):
        draws.append(_draw(groups, slots, random if attempt else None))
        if not any(draws[-1][0]):
            break
    return min(draws, key=lambda draw: draw[0])[1]


def _draw(
    groups: Sequence[Sequence[Key]], slots: dict[int, int], random: Random | None
) -> tuple[list[int], list[Key]]:
    """Returns how many could meet too early in each round, and the entries by seed."""
    rounds = (len(slots) - 1).bit_length()
    # Slots s and t can meet by round r if s >> r == t >> r. This holds each (group, r, s >> r).
    taken: set[tuple[int, int, int]] = set()
    too_early, seeded = [0] * rounds, list[Key]()
    for place in range(max(map(len, groups))):
        waiting = [group for group, entries in enumerate(groups) if entries[place:]]
        seeds = range(len(seeded), len(seeded) + len(waiting))
        holders = {} if place else dict(zip(seeds, waiting, strict=True))
        choices = random.sample(seeds, len(seeds)) if random else seeds
        best = rounds - place.bit_length()  # the last round in which it need meet none of its own
        for clear in range(best, -1, -1):
            if not (unseated := sorted({*waiting} - {*holders.values()})):
                break
            allowed = {
                group: [
                    seed for seed in choices if (group, clear, slots[seed] >> clear) not in taken
                ]
                for group in waiting
            }
            too_early[clear - 1] += sum(not _seat(g, allowed, holders, set()) for g in unseated)
        for seed in seeds:
            taken.update((holders[seed], r, slots[seed] >> r) for r in range(rounds + 1))
            seeded.append(groups[holders[seed]][place])
    return too_early, seeded


def _seat(
    group: int, allowed: dict[int, list[int]], holders: dict[int, int], tried: set[int]
) -> bool:
    """Finds the group a seed that it is allowed, moving others on if need be (Kuhn's matching)."""
    for seed in sorted(allowed[group], key=holders.__contains__):
        if seed not in tried:
            tried.add(seed)
            if seed not in holders or _seat(holders[seed], allowed, holders, tried):
                holders[seed] = group
                return True
    return False


def seed_apart(groups: Sequence[Sequence[Key]], first_round: FirstRound) -> list[Key]:
    """For finals that have no bracket. It keeps a group's entries apart in the first round."""
    seeds = sorted(
        (place, group, entry)
        for group, rows in enumerate(groups)
        for place, entry in enumerate(rows)
    )
    if len(seeds) < 2 or len(groups) < 2:
        return [entry for *_where, entry in seeds]
    tables = {seed: table for table in first_round(len(seeds)) for seed in table}
    by_place = defaultdict(list)
    for seed, (place, *_rest) in enumerate(seeds):
        by_place[place].append(seed)

    def clashes(*of: int) -> int:
        seated = {tuple(tables.get(seed, ())) for seed in of}
        return sum(len(table) - len({seeds[seed][1] for seed in table}) for table in seated)

    for seed in chain.from_iterable([range(len(seeds) - 1, -1, -1)] * 2):  # the weakest move first
        for other in by_place[seeds[seed][0]] if clashes(seed) else ():
            before = clashes(seed, other)
            seeds[seed], seeds[other] = seeds[other], seeds[seed]
            if clashes(seed, other) < before:
                break
            seeds[seed], seeds[other] = seeds[other], seeds[seed]
    return [entry for *_where, entry in seeds]
