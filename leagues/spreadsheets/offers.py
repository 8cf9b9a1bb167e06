"""A name in a file that is no member's, and the members whom it may mean."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from django.utils.translation import gettext as _

from leagues.spreadsheets.sources import NEW, Answer, Answers, BadRow, Remark, Source
from players.lookalikes import MOST_OFFERED, Lookalikes
from players.models import Membership
from players.names import search_form

# Names times members. Past it, only those with the very same words are offered.
MOST_COMPARISONS = 10_000_000


class Unanswered(ValueError):
    pass


@dataclass
class Question:
    name: str
    offered: list[Membership]
    answer: Answer | None = None
    lines: list[int] = field(default_factory=list)
    has_same_words: bool = False  # Exactly one member has the name's words, in another form.
    can_be_new: bool = True  # It cannot if the file gives it a member's number.

    @property
    def typed_number(self) -> int | str:
        """The answer, if it is none of those offered."""
        is_offered = self.answer in (None, NEW, *(member.number for member in self.offered))
        return "" if is_offered else self.answer or 0

    def remark(self, text: str, choice: str) -> Remark:
        first, *others = sorted(set(self.lines))
        words = {"name": self.name[:80], "members": _(" or ").join(m.label for m in self.offered)}
        return Remark(first, text % words, choice, also=tuple(others), answers=self._answers())

    def _answers(self) -> Answers:
        if not self.offered:
            return ()
        people = [*(member.number for member in self.offered), *[NEW] * self.can_be_new]
        answers = tuple(("same", f"{self.name}={who}") for who in people)
        return (*answers, ("take-offers", "")) if self.has_same_words else answers


class Offers:
    def __init__(self, source: Source, members: Collection[Membership], free: set[int]) -> None:
        """`free` are the numbers of those whom the file does not name exactly."""
        self._source, self._free = source, free
        self._answers = {search_form(name): answer for name, answer in source.same.items()}
        self._members = {member.number: member for member in members}
        self._asked: dict[str, Question] = {}

    @property
    def questions(self) -> list[Question]:
        return list(self._asked.values())

    @property
    def is_idle(self) -> bool:
        """There is nobody to offer, and no answer to follow."""
        return not (self._free or self._answers)

    def ask(self, line: int, name: str, number: int | None = None) -> Question:
        """`number` is the one that the file gives with the name."""
        key = search_form(name)
        if key not in self._asked:
            self._asked[key] = self._question(name, number, self._answers.get(key))
        self._asked[key].lines.append(line)
        return self._asked[key]

    def member(self, number: int) -> Membership:
        if number not in self._members:
            raise BadRow(_("No member has the number %(number)s."), number=number)
        return self._members[number]

    def notes(self) -> Iterator[Remark]:
        for question in self.questions:
            if isinstance(question.answer, int) and question.answer in self._members:
                words = {"name": question.name, "member": self._members[question.answer].label}
                text = _("“%(name)s” is taken as %(member)s.") % words
                yield Remark(question.lines[0], text, kind="taken")
        for name in self._source.same if self._source.notes_unused_answers else ():
            if search_form(name) not in self._asked:
                yield Remark(None, _("The file has no unknown name “%(name)s”.") % {"name": name})

    @cached_property
    def _lookalikes(self) -> Lookalikes[Membership]:
        members = (self._members[number] for number in self._free)
        return Lookalikes((name, m) for m in members for name in {m.club_name, m.player.name})

    def _question(self, name: str, number: int | None, answer: Answer | None) -> Question:
        same = alike = self._lookalikes.in_same_words(name)
        if len(self._asked) * len(self._free) <= MOST_COMPARISONS:
            alike = self._lookalikes.of(name)
        offered = {member.number: member for member in alike}
        sure = {member.number for member in same}
        if number in self._members:  # it can be nobody but the holder
            offered = {n: member for n, member in offered.items() if n == number}
        if number is not None:
            sure &= {number}
        has_same_words = len(sure) == 1
        if answer is None and self._source.takes_offers and has_same_words:
            answer = sure.pop()
        if answer is None and self._source.adds_members and not offered:
            answer = NEW
        members, can_be_new = list(offered.values())[:MOST_OFFERED], number not in self._members
        return Question(name, members, answer, has_same_words=has_same_words, can_be_new=can_be_new)
