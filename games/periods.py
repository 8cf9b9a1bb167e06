"""Years, months and ISO weeks. Pure."""

import re
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

_WRITTEN = re.compile(r"([12][0-9]{3})(?:-([0-9]{2})|-W([0-9]{2}))?")


class Period(NamedTuple):
    first_day: date
    next_day: date  # the first after it

    @classmethod
    def read(cls, text: str) -> "Period":
        """`2027`, `2027-01` or `2026-W53`; ValueError for anything else."""
        written = _WRITTEN.fullmatch(text)
        if not written:
            raise ValueError(text)
        year, month, week = int(written[1]), written[2], written[3]
        if week:
            monday = date.fromisocalendar(year, int(week), 1)
            return cls(monday, monday + timedelta(days=7))
        if month:
            first = date(year, int(month), 1)
            return cls(first, (first + timedelta(days=31)).replace(day=1))
        return cls(date(year, 1, 1), date(year + 1, 1, 1))

    @property
    def code(self) -> int | None:
        """What its totals are kept under. A week's are not kept."""
        days, (year, month) = (self.next_day - self.first_day).days, codes_of(self.first_day)
        return year if days >= 365 else month if days >= 28 else None

    def bounds(self, zone: tzinfo) -> tuple[datetime, datetime]:
        start, end = (datetime.combine(day, time.min, zone) for day in self)
        return start, end


def codes_of(day: date) -> tuple[int, int]:
    """Of its year and of its month: 202700 and 202701."""
    return day.year * 100, day.year * 100 + day.month
