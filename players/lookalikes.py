"""Names that may be one person's: in another order or alphabet, in part, or but for a slip."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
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
        self._by_word: defaultdict[str, set[str]] = defaultdict(set)
        self._by_initial: defaultdict[tuple[str, str, bool], set[str]] = defaultdict(set)
        for name, person in people:
            sound = _sound(name)
            for key in _with_an_initial(name):
                self._by_initial[key].add(sound)
            if sound not in self._by_sound:
                self._by_digits[_digits(sound)].append(sound)
                for word in sound.split():
                    self._by_word[word].add(sound)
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
        alike = [other for other, *_ in close]
        alike = list(dict.fromkeys([*alike, *self._fuller(sound), *self._by_initials(name)]))
        return [person for other in alike for person in self._by_sound[other]]

    def in_same_words(self, name: str) -> list[Person]:
        """But for their order, accents or alphabet. Its cost does not grow with the people."""
        return list(self._by_sound.get(_sound(name), ()))

    def _by_initials(self, name: str) -> list[str]:
        """J. Smith may be John Smith, and John Smith may be J. Smith, but not Jane Smith."""
        found: set[str] = set()
        for word, initial, is_short in _with_an_initial(name):
            for is_other_short in {True, not is_short}:
                found |= self._by_initial.get((word, initial, is_other_short), set())
        return sorted(found)[:MOST_OFFERED]

    def _fuller(self, sound: str) -> list[str]:
        """Those who have all its words, and more: Anna may be Anna Smith."""
        bearers = sorted((self._by_word.get(word, set()) for word in sound.split()), key=len)
        fuller = set.intersection(*bearers) - {sound} if bearers else set()
        return sorted(other for other in fuller if _digits(other) == _digits(sound))[:MOST_OFFERED]


def _sound(name: str) -> str:
    latin = anyascii(search_form(name)).lower().replace("'", "").replace("y", "i")
    return " ".join(sorted(re.findall(r"\w+", latin)))


def _with_an_initial(name: str) -> list[tuple[str, str, bool]]:
    """Each way to write it as a word and an initial, and whether it is written so."""
    words = re.findall(r"\w+", search_form(name))[:4]
    if not all(map(str.isalpha, words)):
        return []
    whole = [_sound(word) for word in words if word[1:]]
    initials = [_sound(word)[:1] for word in words if not word[1:]]
    if len(whole) == 1:
        return [(whole[0], initial, True) for initial in initials[:1]]
    return [(word, other[:1], False) for word, other in permutations(whole, 2)]


def _digits(sound: str) -> str:
    return re.sub(r"\D", "", sound)
