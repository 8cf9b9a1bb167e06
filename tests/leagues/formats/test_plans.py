from collections import Counter
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest

from leagues.formats.knockout import first_round
from leagues.formats.plans import Divisions, Groups, Placed, Series, TieOnLine
from leagues.formats.results import Meeting
from leagues.formats.rotating import seat
from leagues.formats.round_robin import schedule

pytestmark = pytest.mark.any_database


def table(text):
    """A small letter has left, and `=` joins two who are level."""
    places = [word.split("=") for word in text.split()]
    return [
        Placed(name, rank, name.islower()) for rank, names in enumerate(places) for name in names
    ]


def knockout(seeds):
    return list(first_round(range(seeds)).values())


def advanced(plan, *tables):
    return ["".join(league.entries) for league in plan.advance([*map(table, tables)], knockout)]


def test_the_first_leagues():
    assert [*map("".join, Divisions(3, 1).split("ABCDEFGH"))] == ["ABC", "DEF", "GH"]
    assert [*map("".join, Groups(3, 1, False).split("ABCDEFGH"))] == ["AFG", "BEH", "CD"]


@pytest.mark.parametrize(
    ("tables", "expected"),
    [
        (["A B C D", "E F G H", "I J K L"], ["ABCE", "DFGI", "HJKL"]),
        (["A b C D", "E F G H", "I J K L"], ["ACEF", "DGIJ", "HKL"]),  # a gap is filled from below
        (["A B C d", "E F G H", "I J K L"], ["ABCE", "FGIJ", "HKL"]),  # a leaver goes down instead
        (["A B C D", "e F G H", "I J K L"], ["ABCF", "DGIJ", "HKL"]),
        (["A=B C D", "E F=G H", "I J K=L"], ["ABCE", "DFGI", "HJKL"]),  # ties away from the lines
        (["A B"], ["AB"]),
    ],
)
def test_up_and_down(tables, expected):
    assert advanced(Divisions(len(tables), 1), *tables) == expected


def test_a_tie_across_any_line_is_not_guessed_at():
    with pytest.raises(TieOnLine) as found:
        advanced(Divisions(2, 1), "a B C=D", "E F=G H")
    assert found.value.ties == [["C", "D"], ["F", "G"]]
    with pytest.raises(TieOnLine):
        advanced(Groups(2, 2, False), "A B=C", "D E F")


def test_nobody_is_lost_or_doubled_however_small_the_divisions():
    random = Random(1)
    for _ in range(300):
        sizes = [random.randint(0, 6) for _ in range(random.randint(1, 4))]
        tables = [
            [Placed((d, r), r, random.random() < 0.2) for r in range(n)]
            for d, n in enumerate(sizes)
        ]
        after = Divisions(len(sizes), random.randint(0, 4)).advance(tables, knockout)
        staying = [row.entry for rows in tables for row in rows if not row.has_left]
        assert sorted(entry for league in after for entry in league.entries) == staying
        assert all(abs(entry[0] - d) <= 1 for d, new in enumerate(after) for entry in new.entries)


@pytest.mark.parametrize("groups", range(2, 13))
@pytest.mark.parametrize("through", [2, 3, 4])
def test_winners_are_seeded_first_and_no_group_meets_itself_at_once(groups, through):
    tables = [[Placed((place, group), place) for place in range(6)] for group in range(groups)]
    for league in Groups(groups, through, True).advance(tables, knockout):
        seeds = league.entries
        assert [place for place, _ in seeds] == sorted(place for place, _ in seeds)
        assert all(len({seeds[s][1] for s in two}) == len(two) for two in knockout(len(seeds)))


@pytest.mark.parametrize("groups", range(2, 17))
@pytest.mark.parametrize("through", [2, 3, 4])
def test_a_groups_first_two_are_in_opposite_halves(groups, through):
    tables = [[Placed((place, group), place) for place in range(6)] for group in range(groups)]
    for league in Groups(groups, through, True).advance(tables):
        assert [place for place, _ in league.entries] == sorted(p for p, _ in league.entries)
        pairs, best = first_round(league.entries), league.entries[0][0]
        half = {entry: 2 * at // len(pairs) for at, two in pairs.items() for entry in two}
        assert all(half[best, group] != half[best + 1, group] for group in range(groups))
        assert all(len({group for _, group in two}) == len(two) for two in pairs.values())


def test_a_series_shares_points_and_counts_the_best():
    series = Series([10, 7, 5], best=2)
    assert series.award(table("A B=C=D E")) == {"A": 10, "B": 4, "C": 4, "D": 4, "E": 0}
    assert series.counted([4, None, 10, Fraction(17, 2)]) == [False, False, True, True]


@pytest.mark.parametrize("entries", range(2, 41))
def test_in_two_legs_nobody_is_at_home_or_away_three_times_running(entries):
    rounds = schedule(range(entries), legs=2)
    assert set(Counter(pair for pairs in rounds for pair in pairs).values()) == {1}
    for entry in range(entries):
        sides = "".join(
            "HA"[pair.index(entry)] for pairs in rounds for pair in pairs if entry in pair
        )
        assert "HHH" not in sides and "AAA" not in sides  # noqa: PT018
    if entries > 4:
        assert all(not {*map(frozenset, a)} & {*map(frozenset, b)} for a, b in pairwise(rounds))


def rotate(players, rounds):
    meetings = []
    for number in range(1, rounds + 1):
        tables = seat(range(players), meetings, Random(number))
        assert sorted(entry for own in tables for entry in own) == list(range(players))
        meetings += [Meeting(round=number, entries=own) for own in tables]
    return [meeting.entries for meeting in meetings]


@pytest.mark.parametrize("players", [4, 8, 12, 16, 24, 60])
def test_nobody_has_a_partner_twice_in_the_first_half(players):
    tables = rotate(players, players // 2)
    assert max(Counter(frozenset(own[side::2]) for own in tables for side in (0, 1)).values()) == 1


def test_those_left_over_sit_out_in_turn():
    tables = rotate(14, 7)
    assert sorted(own[0] for own in tables if len(own) == 1) == list(range(14))
    full = [own for own in tables if len(own) == 4]
    assert max(Counter(frozenset(own[side::2]) for own in full for side in (0, 1)).values()) == 1
    opposed = Counter(frozenset((a, b)) for own in full for a in own[::2] for b in own[1::2])
    assert max(opposed.values()) <= 2
