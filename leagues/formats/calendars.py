"""The dates of a league's rounds: so many days apart, but for holidays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from datetime import time as Time
from typing import Any, Self

LAST_DAY = date(2199, 12, 31)


@dataclass(frozen=True)
class Calendar:
    first: date
    every_days: int = 7
    time: Time | None = None
    skip: tuple[date, ...] = ()
    passed: tuple[int, ...] = ()  # rounds that had a result when it was set, and so take no day

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        return cls(
            date.fromisoformat(stored["first"]),
            stored["every_days"],
            stored["time"] and Time.fromisoformat(stored["time"]),
            tuple(map(date.fromisoformat, stored["skip"])),
            tuple(stored["passed"]),
        )

    def stored(self) -> dict[str, Any]:
        return {
            "first": self.first.isoformat(),
            "every_days": self.every_days,
            "time": self.time and self.time.isoformat("seconds" if self.time.second else "minutes"),
            "skip": sorted({day.isoformat() for day in self.skip}),
            "passed": sorted(self.passed),
        }

    def falls_on(self, day: date) -> bool:
        return day >= self.first and (day - self.first).days % self.every_days == 0

    def days(self) -> Iterator[date]:
        steps = range(0, (LAST_DAY - self.first).days + 1, self.every_days)
        skip = set(self.skip)
        return (day for step in steps if (day := self.first + timedelta(step)) not in skip)

    def dates(self, rounds: int) -> dict[int, date]:
        """By round, for the first so many."""
        numbers = (number for number in range(1, rounds + 1) if number not in self.passed)
        return dict(zip(numbers, self.days(), strict=False))
