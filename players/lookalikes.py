"""Names that may be one person's: in another order or alphabet, or but for a slip of the pen."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

from anyascii import anyascii
from rapidfuzz import fuzz, process

from players.names import search_form

Person = TypeVar("Person")

LEAST_LIKENESS = 85  # out of 100: one wrong letter in seven
MOST_OFFERED = 5


class Lookalikes(Generic[Person]):
    def __init__(self, people: Iterable[tuple[str, Person]]) -> None:
        self._by_sound: defaultdict[str, list[Person]] = defaultdict(list)
        self._by_digits: defaultdict[str, list[str]] = defaultdict(list)
        for name, person in people:
            sound = _sound(name)
            if sound not in self._by_sound:
                self._by_digits[_digits(sound)].append(sound)
            self._by_sound[sound].append(person)

    def of(self, name: str) -> list[Person]:
        """The most alike first. "Guest 11" is not like "Guest 12"."""
        sound = _sound(name)
        close = process.extract(
            sound,
            self._by_digits.get(_digits(sound), []),
            scorer=fuzz.ratio,
            score_cutoff=LEAST_LIKENESS,
            limit=MOST_OFFERED,
        )
        return [person for other, *_ in close for person in self._by_sound[other]]


def _sound(name: str) -> str:
    latin = anyascii(search_form(name)).lower().replace("'", "").replace("y", "i")
    return " ".join(sorted(re.findall(r"\w+", latin)))


def _digits(sound: str) -> str:
    return re.sub(r"\D", "", sound)
