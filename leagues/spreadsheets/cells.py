"""Reading one cell. A ValueError says what is wrong with it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext as _

_WHOLE = re.compile(r"[#№+']?\s*([0-9]{1,9})(?:[.,]0{1,2})?")
_TIME = r"(?:[ T].*)?"
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})[-./]([0-9]{{1,2}})[-./]([0-9]{{1,2}}){_TIME}")
_YEAR_LAST = re.compile(rf"([0-9]{{1,2}})[-./]([0-9]{{1,2}})[-./]([0-9]{{4}}|[0-9]{{2}}){_TIME}")
_ANY_ORDER = re.compile(rf"[0-9]{{2}}-[0-9]{{2}}-[0-9]{{2}}{_TIME}")  # the year could be first, too


class AmbiguousDate(ValueError):
    pass


def as_number(text: str) -> int | None:
    """7, 7.0 and 7,0 alike. Not 1.000, which may be a thousand."""
    whole = _WHOLE.fullmatch(text)
    return int(whole[1]) if whole else None


def read_number(text: str, column: str) -> int:
    if (number := as_number(text)) is None:
        raise ValueError(
            _("%(column)s must be a whole number, not “%(text)s”.")
            % {"column": column, "text": text[:40]}
        )
    return number


def read_yes(text: str, column: str) -> bool:
    if text.casefold() not in ("", "no", "нет", "false", "0", "yes", "да", "true", "1", "x"):
        raise ValueError(
            _("%(column)s must be yes or no, not “%(text)s”.")
            % {"column": column, "text": text[:40]}
        )
    return text.casefold() in ("yes", "да", "true", "1", "x")


def date_order(texts: Iterable[str]) -> str | None:
    """The order that a file's own dates prove, as 25.01.2027 does."""
    proven = {next(iter(found)) for text in texts if len(found := _readings(text)) == 1} - {"iso"}
    return proven.pop() if len(proven) == 1 else None


def read_date(text: str, order: str | None) -> date:
    readings = _readings(text)
    if found := readings.get("iso") or readings.get(order or ""):
        return found
    if order or not readings:
        raise ValueError(_("“%(text)s” is not a date such as 2027-01-25.") % {"text": text[:40]})
    if len(readings) == 2 and len(set(readings.values())) == 1:
        return readings["day-first"]
    raise AmbiguousDate(
        _("In “%(text)s” either the day or the month could be first.") % {"text": text}
    )


def _readings(text: str) -> dict[str, date]:
    candidates = {}
    if written := _YEAR_FIRST.fullmatch(text):
        candidates["iso"] = tuple(map(int, written.groups()))
    elif (written := _YEAR_LAST.fullmatch(text)) and not _ANY_ORDER.fullmatch(text):
        first, second, year = map(int, written.groups())
        year += 2000 * (year < 100)
        candidates = {"day-first": (year, second, first), "month-first": (year, first, second)}
    readings = {}
    for order, parts in candidates.items():
        with suppress(ValueError):
            if 1900 <= parts[0] < 3000:
                readings[order] = date(*parts)
    return readings
