"""Finding the header in a file, and reading the rows under it by their columns' meaning."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.spreadsheets.sources import (
    MAX_BYTES,
    MAX_ROWS,
    ROWS_ABOVE_HEADER,
    BadFile,
    Grid,
    Remark,
    Source,
    too_many_rows,
)
from leagues.spreadsheets.text import read_text
from leagues.spreadsheets.unpack import FAILED_FORMULA
from leagues.spreadsheets.workbooks import SIGNATURES, read_workbook
from players.names import search_form

_TOTALS = re.compile(
    r"((grand|sub) ?)?(totals?|sum|итого|итог|всего)( members| участников)?[\s:]*(\d.*)?"
)


class Layout(NamedTuple):
    """Each column's headers as `_plain` leaves them, the most telling first."""

    columns: Mapping[str, Sequence[str]]
    required: Sequence[str]


MEMBERS = Layout(
    {
        "name": [
            "fullname",
            "фио",
            "name",
            "имя",
            "firstname",
            "member",
            "player",
            "участник",
            "игрок",
        ],
        "surname": ["surname", "lastname", "фамилия"],
        "number": [
            "number",
            "номер",
            "membernumber",
            "member#",
            "memberno",
            "номеручастника",
            "no",
            "#",
        ],
        "email": ["email", "emailaddress", "mail", "почта", "элпочта", "электроннаяпочта"],
    },
    required=["name"],
)
RESULTS = Layout(
    {
        "round": ["round", "тур", "раунд"],
        "first": ["first", "player1", "первый", "игрок1"],
        "second": ["second", "player2", "второй", "игрок2"],
        "first_total": ["firsttotal", "score1", "очкипервого", "счетпервого", "очки1", "счет1"],
        "second_total": ["secondtotal", "score2", "очкивторого", "счетвторого", "очки2", "счет2"],
        "date": ["date", "дата"],
        "stopped": ["stopped", "остановлен"],
    },
    required=["round", "first", "second", "first_total", "second_total"],
)


@dataclass
class Table:
    rows: list[tuple[int, dict[str, str]]] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)


def read_table(source: Source, layout: Layout) -> Table:
    if len(source.content) > MAX_BYTES:
        raise BadFile(_("The file is larger than 5 MB."))
    is_workbook = source.content.startswith(SIGNATURES)
    if is_workbook:
        grid = _sheet(read_workbook(source.content), source.sheet, layout)
    else:
        grid = read_text(source.content, source.encoding, lambda rows: _header(rows, layout)[0])
    found, index = _header(grid, layout)
    if not found:
        message = _("No row has the headers %(headers)s. Download the template to see them.")
        raise BadFile(message % {"headers": ", ".join(layout.required)})
    if len(grid) - index - 1 > MAX_ROWS:
        raise too_many_rows()
    return _table(grid[index], grid[index + 1 :], layout, is_workbook)


def _sheet(sheets: dict[str, Grid], chosen: str | None, layout: Layout) -> Grid:
    fitting = [name for name, grid in sheets.items() if _header(grid, layout)[0]]
    if chosen in sheets:
        return sheets[chosen]
    if chosen or fitting[1:]:
        raise BadFile(
            _("Choose one of the sheets: %(names)s.") % {"names": ", ".join(fitting or sheets)},
            "sheet",
        )
    return sheets[fitting[0]] if fitting else []


def _header(grid: Grid, layout: Layout) -> tuple[int, int]:
    """How good the best header is, and its index: the first with the most known columns."""
    scores = [
        len(found) * all(name in found for name in layout.required)
        for found in (_columns(cells, layout) for _, cells in grid[:ROWS_ABOVE_HEADER])
    ]
    best = max(scores, default=0)
    return best, scores.index(best) if scores else 0


def _columns(cells: Sequence[str], layout: Layout) -> dict[str, int]:
    headers = [_plain(cell) for cell in cells[:200]]
    found = {
        name: [headers.index(h) for h in known if h in headers]
        for name, known in layout.columns.items()
    }
    return {name: indexes[0] for name, indexes in found.items() if indexes}


def _table(header: tuple[int, list[str]], body: Grid, layout: Layout, is_workbook: bool) -> Table:
    (top, titles), table = header, Table()
    columns, plain = _columns(titles, layout), [_plain(title) for title in titles]
    for index in columns.values():
        if plain.count(plain[index]) > 1:
            raise BadFile(
                [Remark(top, _("Two columns are headed “%(title)s”.") % {"title": titles[index]})]
            )
    if "surname" in columns and plain[columns["name"]] in ("fullname", "фио"):
        del columns["surname"]
    if ignored := [
        t.strip() for index, t in enumerate(titles) if t.strip() and index not in columns.values()
    ]:
        table.notes.append(
            Remark(
                top,
                _("Not imported: the columns %(titles)s.") % {"titles": ", ".join(ignored[:20])},
            )
        )
    for line, raw in body:
        cells = [_tidy(cell) for cell in raw]
        row = {name: "".join(cells[index : index + 1]) for name, index in columns.items()}
        label = row[layout.required[0]]
        if not any(map(str.isalpha, label)):
            label = next(filter(None, cells), "")
        if _TOTALS.fullmatch(label.casefold()) and "@" not in row.get("email", ""):
            table.notes.append(Remark(line, _("Not imported: this is a row of totals.")))
        elif all(_plain(cell) in layout.columns[name] for name, cell in row.items()):
            table.notes.append(Remark(line, _("Not imported: this repeats the header.")))
        elif not is_workbook and any(cells[len(titles) :]):
            table.problems.append(
                Remark(
                    line,
                    _(
                        "It has more cells than the header. Put quotation marks "
                        "round any that holds the separator."
                    ),
                )
            )
        elif failed := [titles[columns[n]] for n, cell in row.items() if cell == FAILED_FORMULA]:
            text = _("The formula under “%(title)s” has no value. Correct it, and save again.")
            table.problems.append(Remark(line, text % {"title": failed[0].strip()}))
        elif any(row.values()):
            table.rows.append((line, {**dict.fromkeys(layout.columns, ""), **row}))
        elif any(cells):
            table.notes.append(Remark(line, _("Not imported: its columns are empty.")))
    return table


def _tidy(cell: str) -> str:
    return (
        unicodedata.normalize("NFC", re.sub(r"\s*[\r\n\t]\s*", " ", cell))
        .replace("\u00a0", " ")
        .strip(" \u200b\ufeff\u2009\u202f\u3000")
    )


def _plain(header: str) -> str:
    return re.sub(r"[^\w#]|_", "", search_form(header[:100]))
