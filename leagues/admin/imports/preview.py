"""A file as a grid, with what each column is taken for and what becomes of each row."""

import base64
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _

from leagues.admin.imports.choices import NO_HEADER, ImportForm, Shown
from leagues.spreadsheets.advice import ABOUT_ROWS
from leagues.spreadsheets.cells import tidy
from leagues.spreadsheets.importer import Plan
from leagues.spreadsheets.places import LETTERS, MAX_COLUMNS, write_lines
from leagues.spreadsheets.sources import ROWS_ABOVE_HEADER, Remark, Source, each_once
from leagues.spreadsheets.tables import Table

ROWS_A_PAGE = 200
MOST_LISTED = 200  # of the problems, the notes and the questions
LONGEST_CELL = 90


class GridRow(NamedTuple):
    line: int
    cells: list[tuple[str, bool]]  # and whether its column is taken
    state: str  # header, out, bad, or what the import does with it
    words: str


class Preview:
    """`plan` is None if the file could not even be split into rows."""

    def __init__(
        self,
        form: ImportForm,
        source: Source,
        plan: Plan | None,
        problems: Sequence[Remark],
    ) -> None:
        self._source, self._plan, self._problems = source, plan or Plan(Table()), problems
        proposal = self.proposal = self._plan.table.proposal
        self.is_text = not proposal.sheets
        labels = form.layout.labels
        self.roles = [(role, labels[role]) for role in labels if role not in form.layout.unused]
        self.has_dates = "date" in labels
        self.asks_round = source.round or any(problem.choice == "round" for problem in problems)
        self.asks_columns = any(problem.choice == "column" for problem in proposal.doubts)
        self.notes = each_once(self._plan.table.notes)[:MOST_LISTED]
        # With nobody to offer and no number to type, a new member is the only answer.
        asked = [q for q in self._plan.questions if q.offered or self.has_dates or not q.answer]
        unanswered_first = sorted(asked, key=lambda q: q.answer is not None)
        self.questions = unanswered_first[:MOST_LISTED]
        self.has_strangers = any(problem.choice == "add-members" for problem in problems)
        # Those about a name are answered among the questions.
        self.problems = [
            (problem, write_lines(problem.lines) if self._is_about_rows(problem) else "")
            for problem in problems
            if problem.choice not in ("same", "add-members")
        ][:MOST_LISTED]
        grid = proposal.sheet.rows
        role_of = {column: role for role, used in proposal.columns.items() for column in used}
        filled = (n for _line, cells in grid for n, cell in enumerate(cells[:MAX_COLUMNS]) if cell)
        width = max(filled, default=-1) + 1
        self.columns = [(LETTERS[n], role_of.get(n, "")) for n in range(width)]
        start = form.cleaned_data["start"] or 0
        self._start = start if start in range(0, len(grid), ROWS_A_PAGE) else 0
        self.has_pages = len(grid) > ROWS_A_PAGE
        self.rows = self._rows()
        self._fill_in(form)

    def _is_about_rows(self, problem: Remark) -> bool:
        return not self.proposal.doubts and problem.choice in ABOUT_ROWS

    def _rows(self) -> list[GridRow]:
        states = {line: ("out", capfirst(why)) for line, why in self._plan.table.left_out.items()}
        states |= {row.line: (row.action, f"{row.verb}: {row.text}") for row in self._plan.rows}
        each = [*self._problems, *self._plan.table.problems]  # the latter in each row's own words
        states |= {line: ("bad", problem.text) for problem in each for line in problem.lines}
        states |= dict.fromkeys(self.proposal.header, ("header", _("Header")))
        rows = []
        for line, cells in self.proposal.sheet.rows[self._start : self._start + ROWS_A_PAGE]:
            shown = [
                (_short("".join(cells[n : n + 1])), bool(role))
                for n, (_letter, role) in enumerate(self.columns)
            ]
            state, words = states.get(line, ("", ""))
            rows.append(GridRow(line, shown, state, str(words)))
        return rows

    def _fill_in(self, form: ImportForm) -> None:
        """Each control shows what was chosen or proposed, and nothing where that is in doubt."""
        proposal, source, grid = self.proposal, self._source, self.proposal.sheet.rows
        in_doubt = {doubt.choice for doubt in proposal.doubts}
        sheet = "" if "sheet" in in_doubt else proposal.sheet.name
        encoding = "" if "encoding" in in_doubt else proposal.encoding or source.encoding
        separator = proposal.separator or source.separator or ""
        form.data = {
            "held": base64.b64encode(form.content).decode(),
            "encoding": encoding,
            "separator": separator,
            "dates": source.dates,
            "round": source.round,
            "sheet": sheet,
            "header": next(iter(proposal.header), NO_HEADER),
            "two_rows": len(proposal.header) > 1,
            "start": self._start,
        }
        hidden = _("%(name)s (hidden)")
        sheets = [(s.name, hidden % vars(s) if s.is_hidden else s.name) for s in proposal.sheets]
        form.fields["sheet"].widget.choices = [("", _("Choose…")), *sheets]
        form.fields["header"].widget.choices = [
            (NO_HEADER, _("No header")),
            *(
                (n, f"{n}: {_short(', '.join(filter(None, row[:20])), 30)}")
                for n, row in grid[:ROWS_ABOVE_HEADER]
            ),
        ]
        form.fields["start"].widget.choices = [
            (n, f"{grid[n][0]}–{grid[n : n + ROWS_A_PAGE][-1][0]}")
            for n in range(0, len(grid), ROWS_A_PAGE)
        ]
        shown = Shown(
            part=(sheet, separator),
            header=list(proposal.header),
            columns=[role for _letter, role in self.columns],
            ticks={row.line: row.state != "out" for row in self.rows if row.state != "header"},
            asked=[question.name for question in self.questions],
            skip_rows=set(source.skip_rows),
            keep_rows=set(source.keep_rows),
            same=dict(source.same),
            adds_members=source.adds_members,
        )
        # The columns of a file that is garbled, or of the wrong sheet, were not the organiser's.
        is_settled = grid and not in_doubt & {"sheet", "encoding"}
        self.choices: Any = msgspec.json.encode(shown).decode() if is_settled else ""


def _short(cell: str, most: int = LONGEST_CELL) -> str:
    return Truncator(tidy(cell[: 2 * most])).chars(most)
