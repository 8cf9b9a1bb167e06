"""Counts that one service's web workers share.

They live in memory that is mapped before the fork, where each worker's event loop writes only its
own row. prometheus_client would keep them in files, and a full disk would then stop the workers.
"""

import mmap
from bisect import bisect_left
from collections.abc import Collection
from itertools import accumulate

ROWS = 256
SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, float("inf"))


class Tally:
    """Numbers that are added up over the workers."""

    row = 0  # this worker's

    def __init__(self, size: int) -> None:
        self._size = size
        self._cells = memoryview(mmap.mmap(-1, ROWS * size * 8)).cast("d")

    def add(self, index: int, amount: float = 1) -> None:
        self._cells[Tally.row * self._size + index] += amount

    def set(self, value: float, row: int | None = None) -> None:
        self._cells[(Tally.row if row is None else row) * self._size] = value

    def totals(self) -> list[float]:
        return [sum(self._cells[index :: self._size]) for index in range(self._size)]


class Delays:
    def __init__(self) -> None:
        self._tally = Tally(len(SECONDS) + 1)

    def note(self, seconds: float) -> None:
        self._tally.add(bisect_left(SECONDS, seconds))
        self._tally.add(len(SECONDS), seconds)

    def histogram(self) -> tuple[list[float], float]:
        """How many took up to each of SECONDS, and their sum."""
        *counts, seconds = self._tally.totals()
        return list(accumulate(counts)), seconds


def free_row(taken: Collection[int]) -> int:
    """A dead worker's row is used again, so that its counts never fall."""
    return next(row for row in range(ROWS) if row not in taken)


ANSWERS = Tally(6)  # by the status's first digit
WAITERS = Tally(1)
WORKER_EXITS = Tally(1)
MOVES = Delays()
NEWS = Delays()
