"""A card: who sat at each board, and who won it."""

from collections.abc import Iterable
from dataclasses import dataclass

from leagues.formats.results import Key

MAX_BOARDS = 24


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """One board as it is written down, with one of `totals`, `winner` and `absent`."""

    players: tuple[tuple[Key, ...], ...] = ((), ())  # by side
    totals: tuple[int, ...] | None = None
    winner: int | None = None
    absent: tuple[int, ...] = ()
    # It is the extra game that settles a level card in a knockout, and it comes last on that card.
    is_decider: bool = False

    @property
    def won_by(self) -> int | None:
        if self.totals:
            return int(self.totals[1] > self.totals[0])
        return 1 - self.absent[0] if len(self.absent) == 1 else self.winner

    @property
    def lineup(self) -> tuple[frozenset[Key], ...]:
        return tuple(map(frozenset, self.players))

    @property
    def gist(self) -> object:
        """Equal for two lines that say the same, in whichever order they name a pair."""
        return self.lineup, self.totals, self.winner, frozenset(self.absent), self.is_decider


def boards_won(lines: Iterable[Line]) -> tuple[int, int]:
    winners = [line.won_by for line in lines if not line.is_decider]
    return winners.count(0), winners.count(1)


def decided_for(lines: Iterable[Line]) -> int | None:
    """Returns the side that won the card's decider, if it has one."""
    return next((line.won_by for line in lines if line.is_decider), None)


def say_the_same(one: Iterable[Line], other: Iterable[Line]) -> bool:
    return [line.gist for line in one] == [line.gist for line in other]
