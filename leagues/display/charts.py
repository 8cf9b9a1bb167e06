"""The cross-table and the bracket, cut into pieces that each fit a page."""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple
from uuid import UUID

from leagues.display.fixtures import FixtureLine, fixture_lines
from leagues.display.tables import plain
from leagues.formats.records import has_come, side_of
from leagues.season.fixtures import FixtureState
from leagues.season.season import Season

COLUMNS_A_PAGE = 24
ROUNDS_A_PAGE = 5
PIECES_ON_SCREEN = 9
LONG_NAMES = (64, 125)  # past each of these lengths, a sheet holds one round fewer


class Score(NamedTuple):
    mine: int | str
    theirs: int | str
    won: bool


class CrossRow(NamedTuple):
    number: int
    label: str
    points: float
    cells: list[list[Score] | None]  # None against itself


class CrossTable(NamedTuple):
    numbers: range
    rows: list[CrossRow]


class Slot(NamedTuple):
    height: int
    line: FixtureLine | None


class Bracket(NamedTuple):
    rounds: range
    rows: list[list[Slot]]
    play_off: FixtureLine | None = None  # for third place
    final: int = 0  # its round


def cross_tables(season: Season) -> list[CrossTable]:
    table, scores = season.standings(), defaultdict(list)
    for fixture in season.fixtures:
        for mine, theirs in permutations(fixture.entries, 2):
            if score := _score(season, fixture, mine, theirs):
                scores[mine, theirs].append(score)
    pieces = []
    for start in range(0, len(table), COLUMNS_A_PAGE):
        across = table[start : start + COLUMNS_A_PAGE]
        rows = []
        for number, row in enumerate(table, start=1):
            cells = [None if o is row else scores.get((row.entry, o.entry), []) for o in across]
            rows.append(CrossRow(number, season.labels[row.entry], plain(row.points), cells))
        pieces.append(CrossTable(range(start + 1, start + len(across) + 1), rows))
    return pieces


def _score(season: Season, fixture: FixtureState, mine: UUID, theirs: UUID) -> Score | None:
    if theirs in side_of(season.scheme, fixture, mine):
        return None
    if fixture.outcome == "forfeit":
        came = [has_come(season.scheme, fixture, entry) for entry in (mine, theirs)]
        return Score("+" if came[0] else "−", "+" if came[1] else "−", came[0])
    a, b = fixture.entries.index(mine), fixture.entries.index(theirs)
    if fixture.places and (first := fixture.places[a]) and (second := fixture.places[b]):
        return Score(fixture.totals[a] or 0, fixture.totals[b] or 0, first < second)
    return None


def rounds_on_paper(season: Season) -> int:
    """How many rounds of the bracket fit one sheet: longer names need taller and wider slots."""
    longest = max(map(len, season.labels.values()), default=0)
    return ROUNDS_A_PAGE - sum(longest > length for length in LONG_NAMES)


def brackets_on_screen(season: Season) -> list[Bracket]:
    """A very large bracket is drawn without its first rounds. Other formats have none."""
    pieces = brackets(season) if season.league.get_format().chart == "bracket" else []
    while len(pieces) > PIECES_ON_SCREEN:
        pieces = [piece for piece in pieces if piece.rounds != pieces[0].rounds]
    return pieces


def brackets(season: Season, rounds_a_page: int = ROUNDS_A_PAGE) -> list[Bracket]:
    """Rounds that are still to be drawn have empty slots."""
    lines = {
        (line.fixture.round, line.fixture.position): line
        for line in fixture_lines(season, season.fixtures)
        if not line.is_play_off
    }
    last = max((position.bit_length() + number for number, position in lines), default=0)
    pieces = []
    for first in range(1, last + 1, rounds_a_page):
        rounds = range(first, min(first + rounds_a_page, last + 1))
        height = 2 ** (len(rounds) - 1)
        for top in range(0, 2 ** (last - first), height):
            rows = [
                [
                    Slot(2**depth, lines.get((number, position >> depth)))
                    for depth, number in enumerate(rounds)
                    if position % 2**depth == 0
                ]
                for position in range(top, top + height)
            ]
            pieces.append(Bracket(rounds, rows, final=last))
    for line in fixture_lines(season, season.in_round(last)):
        if line.is_play_off:
            pieces[-1] = pieces[-1]._replace(play_off=line)
    return pieces
