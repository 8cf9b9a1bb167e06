"""Everyone plays everyone, by the Berger tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

from leagues.formats.base import (
    AllRoundsMade,
    LeagueFormat,
    Progress,
    Tables,
    in_order,
    require_two,
)
from leagues.formats.base import translatable as _
from leagues.formats.results import Key, Meeting, NoPairing

Pair = tuple[Key, Key]


class RoundRobin(LeagueFormat):
    name = "round_robin"
    title = _("Round robin")
    summary = _("Round robin: everyone plays everyone.")
    usual_tiebreaks = ("head_to_head", "difference", "scored")
    own_settings = ("legs", "withdrawal")
    most_entries = 200
    takes_absences = False
    is_drawn_whole = has_last_round = forfeit_is_played = True

    def pair(self, progress: Progress, here: Sequence[Key]) -> list[Tables]:
        require_two(here)
        if not progress.rounds:
            return [*map(in_order, schedule(here, progress.legs))]
        if owed := missing_pairs(here, progress.legs, progress.meetings):
            return [*map(in_order, into_rounds(owed))]
        raise AllRoundsMade(_("A round robin's rounds are all made with its first."))

    def fit_in(
        self, latecomer: Key, opponents: Sequence[Key], legs: int, meetings: Sequence[Meeting]
    ) -> list[tuple[int, Pair]]:
        return fit_in(latecomer, opponents, legs, meetings)

    def has_more_rounds(self, progress: Progress) -> bool:
        return bool(missing_pairs(progress.active, progress.legs, progress.meetings))

    def most_meetings(self, legs: int) -> int:
        return legs


def schedule(seeded: Sequence[Key], legs: int = 1) -> list[list[Pair]]:
    """In an odd field, whoever would meet the missing last seed rests."""
    if len(seeded) < 2:
        raise NoPairing
    size = len(seeded) + len(seeded) % 2
    last = size - 1
    first_leg = []
    for number in range(last):
        pivot = number * size // 2 % last
        pairs = [(last, pivot) if number % 2 else (pivot, last)]
        pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2)]
        first_leg.append([(seeded[a], seeded[b]) for a, b in pairs if max(a, b) < len(seeded)])
    second_leg = [[(second, first) for first, second in pairs] for pairs in first_leg]
    if legs == 2:  # or somebody is at home, or away, three times running as the legs change
        first_leg[-2:] = first_leg[-2:][::-1]
    return [*first_leg, *second_leg] if legs == 2 else first_leg


def fit_in(
    latecomer: Key, opponents: Sequence[Key], legs: int, meetings: Iterable[Meeting]
) -> list[tuple[int, Pair]]:
    """The latecomer's fixtures, each with the first round in which both are free."""
    busy: defaultdict[Key, set[int]] = defaultdict(set)
    for meeting in meetings:
        for entry in meeting.entries:
            busy[entry].add(meeting.round)
    fixtures = []
    for leg in range(legs):
        for index, opponent in enumerate(opponents):
            pair = (latecomer, opponent) if (index + leg) % 2 else (opponent, latecomer)
            fixtures.append((_first_free(busy, pair), pair))
    return fixtures


def missing_pairs(entries: Sequence[Key], legs: int, meetings: Iterable[Meeting]) -> list[Pair]:
    """What a season that was begun by hand, or imported, still owes."""
    met = Counter(frozenset(meeting.entries) for meeting in meetings)
    missing = []
    for pairs in schedule(entries, legs) if entries[1:] else ():
        for pair in pairs:
            met[frozenset(pair)] -= 1
            if met[frozenset(pair)] < 0:
                missing.append(pair)
    return missing


def into_rounds(pairs: Iterable[Pair]) -> list[list[Pair]]:
    rounds: list[list[Pair]] = []
    busy: defaultdict[Key, set[int]] = defaultdict(set)
    for pair in pairs:
        index = _first_free(busy, pair) - 1
        rounds += [[]] if index == len(rounds) else []
        rounds[index].append(pair)
    return rounds


def _first_free(busy: defaultdict[Key, set[int]], pair: Pair) -> int:
    """Books the first round in which both are free."""
    taken = busy[pair[0]] | busy[pair[1]]
    number = next(number for number in count(1) if number not in taken)
    for entry in pair:
        busy[entry].add(number)
    return number
