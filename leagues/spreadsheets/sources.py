"""A file to import, the organiser's choices about it, and what can be wrong with it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from leagues.spreadsheets.places import write_lines

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 20_000
# The page answers within seconds, and on SQLite every move waits while results are written.
MAX_ROWS_ON_PAGE, MAX_RESULTS_ON_PAGE = 5_000, 2_000
ROWS_ABOVE_HEADER = 50
QUOTED_OF_A_KIND = 3  # past it, only the first remark is quoted
DATE_ORDERS = ("day-first", "month-first", "year-first")
SEPARATORS = {"none": "\x1f", "comma": ",", "semicolon": ";", "tab": "\t", "bar": "|"}
NEW: Literal["new"] = "new"

Grid = list[tuple[int, list[str]]]  # each row that is not empty, with its line
Columns = Mapping[str, Sequence[int]]  # by role, counted from 0
Answer = int | Literal["new"]  # a member's number
Answers = tuple[tuple[str, str], ...]  # Each is a flag and its value, and settles a question.


@dataclass(frozen=True)
class Source:
    """What is not chosen here is proposed from the file."""

    content: bytes = field(repr=False)
    encoding: str | None = None
    dates: str | None = None
    sheet: str | None = None
    separator: str | None = None
    header: Sequence[int] | None = None  # its lines, which may be none
    columns: Columns = field(default_factory=dict)
    skip_rows: Collection[int] = frozenset()
    keep_rows: Collection[int] = frozenset()  # although they look like totals, or are doubtful
    same: Mapping[str, Answer] = field(default_factory=dict)  # who each unknown name is
    takes_offers: bool = False  # a name with a member's very words is that member
    adds_members: bool = False  # for the unknown names in results
    notes_unused_answers: bool = False  # The page keeps its answers when rows are unticked.
    round: str = ""  # of the results that name none
    most_rows: int = MAX_ROWS_ON_PAGE
    most_results: int = MAX_RESULTS_ON_PAGE  # that it adds or changes


@dataclass
class Sheet:
    rows: Grid
    name: str = ""
    is_hidden: bool = False
    hidden_lines: Collection[int] = ()
    merged: Sequence[Sequence[int]] = ()  # first line, first column, last line, last column


class Remark(NamedTuple):
    line: int | None
    text: str
    choice: str | None = None  # the flag that would settle it, if one would
    kind: str = ""  # remarks of one kind are made once, though they quote different cells
    also: tuple[int, ...] = ()  # the other lines that it is about
    answers: Answers = ()

    @property
    def lines(self) -> list[int]:
        return [] if self.line is None else [self.line, *self.also]

    def __str__(self) -> str:
        if self.line is None:
            return self.text
        if not self.also:
            return _("Line %(line)s: %(text)s") % {"line": self.line, "text": self.text}
        if self.kind:
            words = _("Line %(line)s: %(text)s Likewise on: %(lines)s.")
        else:
            words = _("Lines %(lines)s: %(text)s")
        lines = write_lines(self.also if self.kind else self.lines, most=12)
        return words % {"line": self.line, "text": self.text, "lines": lines}


def each_once(remarks: Iterable[Remark]) -> list[Remark]:
    """In the order of the file, with those that say the same thing made one."""
    ordered = sorted(remarks, key=lambda remark: remark.line or 0)
    wordings = Counter(kind for kind, _text in {(remark.kind, remark.text) for remark in ordered})
    alike: dict[str, list[Remark]] = {}
    for remark in ordered:
        is_common = remark.kind and wordings[remark.kind] > QUOTED_OF_A_KIND
        alike.setdefault(remark.kind if is_common else remark.text, []).append(remark)
    return [
        first._replace(
            also=tuple(sorted({n for r in (first, *rest) for n in r.lines})[1:]),
            kind=first.kind if any(other.text != first.text for other in rest) else "",
        )
        if rest
        else first
        for first, *rest in alike.values()
    ]


class BadFile(Exception):
    """For a problem that is given as text, `choice` names the flag that would settle it."""

    def __init__(self, problems: str | Sequence[Remark], choice: str | None = None) -> None:
        listed = [Remark(None, problems, choice)] if isinstance(problems, str) else problems
        self.problems = each_once(listed)


class BadRow(ValueError):
    """Its kind is its message, before the row's own values are put in."""

    choice: str | None = None
    answers: Answers = ()

    def __init__(self, message: str, **values: object) -> None:
        super().__init__(message % values)
        self.kind = f"{message} {values.get('column', '')}"


class DoubtfulRow(BadRow):
    choice = "keep-rows"
