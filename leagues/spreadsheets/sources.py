"""A file to import, the organiser's choices about it, and what can be wrong with it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

MAX_BYTES = 5 * 1024 * 1024
MAX_ROWS = 20_000
ROWS_ABOVE_HEADER = 50
ENCODINGS = ("utf-8", "utf-16", "windows-1251", "windows-1252")
DATE_ORDERS = ("day-first", "month-first")

Grid = list[tuple[int, list[str]]]  # each row that is not empty, with its line


@dataclass(frozen=True)
class Source:
    content: bytes = field(repr=False)
    encoding: str | None = None
    dates: str | None = None
    sheet: str | None = None


class Remark(NamedTuple):
    line: int | None
    text: str

    def __str__(self) -> str:
        return self.text if self.line is None else _("Line %(line)s: %(text)s") % self._asdict()


class BadFile(Exception):
    """`choice` names the field of Source that would settle it, if one would."""

    def __init__(self, problems: str | Sequence[Remark], choice: str | None = None) -> None:
        self.problems = [Remark(None, problems)] if isinstance(problems, str) else list(problems)
        self.choice = choice


def too_many_rows() -> BadFile:
    return BadFile(_("The file has more than %(most)s rows. Split it.") % {"most": MAX_ROWS})
