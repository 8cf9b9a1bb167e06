"""Rows and columns as a spreadsheet names them: 3, 7-9 and A, B."""

import re
from collections.abc import Iterable
from itertools import groupby
from string import ascii_uppercase

LAST_LINE = 6_000_000  # no file within the limit has more
MOST_LINES = 100_000
MAX_COLUMNS = 200
LETTERS = [a + b for a in ("", *ascii_uppercase) for b in ascii_uppercase][:MAX_COLUMNS]


def write_lines(lines: Iterable[int], most: int | None = None) -> str:
    runs = groupby(enumerate(sorted(lines)), key=lambda pair: pair[1] - pair[0])
    spans = [[line for _, line in run] for _, run in runs]
    words = [f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans]
    return ", ".join(words if most is None or len(words) <= most else [*words[:most], "…"])


def read_lines(text: str) -> frozenset[int]:
    """Raises ValueError."""
    lines: list[int] = []
    for part in filter(str.strip, text.split(",")):
        ends = re.fullmatch(r"\s*([0-9]{1,7})(?:\s*[-–]\s*([0-9]{1,7}))?\s*", part)
        first, last = (int(ends[1]), int(ends[2] or ends[1])) if ends else (0, 0)
        if not 1 <= first <= last <= LAST_LINE or len(lines) + last - first > MOST_LINES:
            raise ValueError(part)
        lines += range(first, last + 1)
    return frozenset(lines)


def write_columns(indexes: Iterable[int]) -> str:
    return ",".join(LETTERS[index] for index in indexes)


def read_columns(text: str) -> list[int]:
    """Raises ValueError."""
    return [LETTERS.index(part.strip().upper()) for part in text.split(",") if part.strip()]
