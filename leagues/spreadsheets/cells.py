"""Reading one cell. A ValueError says what is wrong with it."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from django.utils.translation import gettext as _

from leagues.spreadsheets.places import MAX_COLUMNS
from leagues.spreadsheets.sources import BadRow
from players.names import search_form

JOINT = "\t"  # between the cells of a role that has several columns. No tidied cell has one

_WHOLE = re.compile(r"[#№+']?\s*([0-9]{1,9})(?:[.,]0{1,2}|[.)])?")
_NOTHING = re.compile(
    r"[-–—?._ ]*|n/?a|n\.a\.|none|no|nil|null|unknown|tba|tbc|tbd|no e-?mail"
    r"|нет|н/д|б/н|нету|нет почты|отсутствует|не указан[ао]?",
    re.IGNORECASE,
)
_DITTO = re.compile(r"""-*\s?(?:["”“»〃]|''|//)\s?-*|ditto|do\.|то же""", re.IGNORECASE)
_ADDRESS = re.compile(r"[^\s@,;]@[^\s@,;]{1,63}\.\w")
# Zero-width spaces, soft hyphens and marks of direction come with text that was pasted.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_NOT_PLAIN = re.compile(r"[^\w#]|_")
_NAME = re.compile(r"[^\W\d_](?:[^\W\d_]|[-'’., ])*")


def tidy(cell: str) -> str:
    """Returns the cell on one line, with single spaces and without invisible characters."""
    text = cell if cell.isprintable() else _INVISIBLE.sub("", cell)
    return " ".join(unicodedata.normalize("NFC", text).split())


def words_of(title: str) -> list[str]:
    """Of a header, without what it has in brackets: HomeTeam (full) is home, team."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\w) ?\([^)]{3,}\)", " ", title[:100])
    return re.findall(r"[^\W\d_]+|\d+|#", search_form(spaced))


def plain(title: str) -> str:
    return _NOT_PLAIN.sub("", search_form(title[:100]))


def as_number(text: str) -> int | None:
    """7, 7., 7.0 and 7,0 alike. Not 1.000, which may be a thousand."""
    whole = _WHOLE.fullmatch(text)
    return int(whole[1]) if whole else None


def read_number(text: str, column: str) -> int:
    if (number := as_number(text)) is None:
        message = _("%(column)s must be a whole number, not “%(text)s”.")
        raise BadRow(message, column=column, text=text[:40])
    return number


def read_yes(text: str, column: str) -> bool:
    is_yes = text.casefold() in ("yes", "y", "да", "true", "истина", "1", "x", "+")
    if not (is_yes or is_nothing(text) or text.casefold() in ("n", "false", "ложь", "0")):
        message = _("%(column)s must be yes or no, not “%(text)s”.")
        raise BadRow(message, column=column, text=text[:40])
    return is_yes


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(text))


def is_ditto(text: str) -> bool:
    return bool(_DITTO.fullmatch(text))


def is_number(text: str) -> bool:
    return as_number(text) is not None


def has_address(text: str) -> bool:
    return bool(_ADDRESS.search(text))


def is_like_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not text.islower()


class Sample:
    """The first rows under a header, for telling what a column holds."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self._rows = [row[:MAX_COLUMNS] for row in rows]
        self.width = max(map(len, self._rows), default=0)

    def cells(self, column: int) -> list[str]:
        """Those that say something."""
        cells = (tidy(row[column][:200]) for row in self._rows if column < len(row))
        return [cell for cell in cells if not is_nothing(cell)]

    def mostly(self, column: int, test: Callable[[str], object]) -> bool:
        cells = self.cells(column)
        return 3 * sum(bool(test(cell)) for cell in cells) >= 2 * len(cells) > 0

    def allows(self, column: int, test: Callable[[str], object]) -> bool:
        return all(map(test, self.cells(column)))
