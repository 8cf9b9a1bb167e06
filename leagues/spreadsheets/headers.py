"""Finding the header of a sheet, which may have two rows, or be one that nobody knows."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from leagues.spreadsheets.cells import Sample, has_address, is_number, tidy
from leagues.spreadsheets.layouts import Layout
from leagues.spreadsheets.places import MAX_COLUMNS
from leagues.spreadsheets.results.scores import is_score
from leagues.spreadsheets.sources import ROWS_ABOVE_HEADER, Columns, Grid

ROWS_SAMPLED = 30


class Header(NamedTuple):
    lines: tuple[int, ...]
    titles: list[str]
    columns: Columns
    sample: Sample
    is_complete: bool
    is_plain: bool  # in the template's words, or others that can mean nothing else

    @property
    def size(self) -> int:
        return sum(map(len, self.columns.values()))

    @property
    def merit(self) -> tuple[bool, int, int, bool, int]:
        width = 0 if self.is_plain else sum(map(bool, self.titles))
        return self.is_complete, self.size, len(self.lines), self.is_plain, width


def find_header(grid: Grid, layout: Layout) -> Header | None:
    """The first of those that name the most columns."""
    best = max(_candidates(grid, layout), key=lambda header: header.merit, default=None)
    return best and header_at(grid, best.lines, layout, sampled=len(grid))


def header_at(
    grid: Grid, lines: Sequence[int], layout: Layout, sampled: int = ROWS_SAMPLED
) -> Header:
    start = grid[: ROWS_ABOVE_HEADER + sampled + 2]
    rows = [[tidy(cell[:200]) for cell in cells[:MAX_COLUMNS]] for n, cells in start if n in lines]
    below = [cells for line, cells in start if line > max(lines, default=0)]
    sample = Sample(below[:sampled])
    titles = _joined(rows[0], rows[1], layout) if rows[1:] else rows[0] if rows else []
    columns = layout.recognise(titles, sample)
    is_complete = not layout.lacks(columns)
    needed = [used[0] for role, used in columns.items() if role in (*layout.required, "first_name")]
    is_plain = is_complete and all(layout.is_plain("".join(titles[n : n + 1])) for n in needed)
    return Header(tuple(lines), titles, columns, sample, is_complete, is_plain)


def guess_header(grid: Grid) -> tuple[tuple[int, ...], bool]:
    """Where no title is known: the header's line, if any, and whether the cells prove it."""
    widths = [sum(bool(cell.strip()) for cell in cells) for _, cells in grid[:ROWS_ABOVE_HEADER]]
    if not widths:
        return (), True
    index = next(n for n, width in enumerate(widths) if 2 * width > max(widths))
    (line, cells), below = grid[index], grid[index + 1 : index + ROWS_SAMPLED]
    sample = Sample([row for _, row in below])
    columns = [n for n in range(min(len(cells), MAX_COLUMNS)) if sample.mostly(n, _is_data)]
    if any(_is_data(tidy(cells[n])) for n in columns):
        return (), index == 0
    return ((line,), True) if any(cells[n].strip() for n in columns) else ((), False)


def is_cross_table(grid: Grid) -> bool:
    """Its columns are headed by its rows' names or numbers."""
    for index, (_, top) in enumerate(grid[:ROWS_ABOVE_HEADER]):
        titles = [tidy(cell) for cell in top[:MAX_COLUMNS]]
        rows = [[tidy(cell) for cell in cells[:3]] for _, cells in grid[index + 1 : index + 3]]
        for one, two in zip(*rows, strict=False) if len(rows) == 2 else ():
            if one and two and (one, two) in pairwise(titles[1:]):
                return not (_is_data(titles[0]) and is_number(one))
    return False


def _is_data(cell: str) -> bool:
    return has_address(cell) or is_score(cell) or (cell[:1].isdecimal() and cell[-1:].isdecimal())


def _candidates(grid: Grid, layout: Layout) -> Iterator[Header]:
    start = grid[: ROWS_ABOVE_HEADER + 1]
    singles = {
        line: header_at(grid, [line], layout)
        for line, cells in start
        if any(layout.knows(tidy(cell[:200])) for cell in cells[:MAX_COLUMNS] if cell)
    }
    for (top, _), (bottom, cells) in pairwise(start):
        if bottom == top + 1 and (upper := singles.get(top) or singles.get(bottom)):
            both = header_at(grid, [top, bottom], layout)
            known = (n for n, title in enumerate(upper.titles) if layout.knows(title))
            # Under a known title, a row of people has a name where a header would have a word.
            under = [tidy(cells[n][:200]) for n in known if n < len(cells) and cells[n].strip()]
            is_header = top not in singles or all(layout.knows(c) or c in "1234" for c in under)
            alone = [singles[line].size for line in (top, bottom) if line in singles]
            if is_header and (both.size > max(alone) or (alone[1:] and both.size > alone[-1])):
                yield both
    for header in singles.values():
        is_wide = sum(map(bool, header.titles)) > 1 or not header.sample.cells(1)
        if header.columns and (header.is_plain or is_wide):  # or it is the sheet's title
            yield header


def _joined(top: list[str], bottom: list[str], layout: Layout) -> list[str]:
    """A title on top also stands over the blanks to its right."""
    titles, over = [], ""
    for upper, lower in zip_longest(top, bottom, fillvalue=""):
        over = upper or over
        both = f"{over} {lower}".strip() if lower else upper
        titles.append(next(filter(layout.knows, (both, lower, upper)), both))
    return titles
