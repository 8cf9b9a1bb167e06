"""Gathering the notices of one step, so that it rings nobody's phone twice.

A step of an organiser's can cause notices in many places: a withdrawal cancels a match, forfeits
fixtures and frees a place. Inside `one_step()` they are held back, and stored together at its end.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from uuid import UUID

from django.db import transaction

from conventions.bulk import NewRows
from notices.models import Notice
from players.models import Account

# Of a player's notices from one step, the one that is pushed is of the earliest of these types.
_MOST_PRESSING = {"invited": 0, "confirm": 1, "league": 2, "fixture": 3}


@dataclass
class Gathered:
    by_player: dict[UUID, list[Notice]] = field(default_factory=dict)
    author: UUID | None = None
    is_automatic: bool = False  # The service took the step, so nobody is its author.


_gathered: ContextVar[Gathered | None] = ContextVar("gathered", default=None)


@contextmanager
def one_step(author: UUID | None = None, *, is_automatic: bool = False) -> Iterator[None]:
    """Use it inside the step's transaction, as a block or as a decorator.

    One block inside another is a part of the same step. A block that raises tells nobody.
    """
    outer = _gathered.get()
    so_far = dict(outer.by_player) if outer else {}
    own = Gathered(so_far, author or step_author(), is_automatic or step_is_automatic())
    token = _gathered.set(own)
    try:
        yield
    finally:
        _gathered.reset(token)
    if outer:
        outer.by_player = own.by_player
    elif own.by_player and not transaction.get_connection().needs_rollback:
        _store(own.by_player)


def gather(notices: Sequence[Notice]) -> bool:
    """Holds the notices back if a step is under way, and says whether one is."""
    if (step := _gathered.get()) is None:
        return False
    for notice in notices:
        # A new list each time, since an outer block shares the old one.
        step.by_player[notice.player_id] = [*gathered_for(notice.player_id), notice]
    return True


def gathered_for(player: UUID) -> Sequence[Notice]:
    """Returns what the present step has for this player so far."""
    step = _gathered.get()
    return step.by_player.get(player, ()) if step else ()


def take_back(player: UUID, notices: Sequence[Notice]) -> None:
    """Drops some of what the present step has for this player, since a later notice says more."""
    if notices and (step := _gathered.get()):
        dropped = set(map(id, notices))
        step.by_player[player] = [one for one in gathered_for(player) if id(one) not in dropped]


def step_author() -> UUID | None:
    step = _gathered.get()
    return step.author if step and not step.is_automatic else None


def step_is_automatic() -> bool:
    step = _gathered.get()
    return bool(step and step.is_automatic)


def _store(by_player: dict[UUID, list[Notice]]) -> None:
    readers = set(Account.objects.filter(player__in=by_player).values_list("player", flat=True))
    notices = []
    for player, own in by_player.items():
        if player in readers:
            pushed = _most_pressing([notice for notice in own if not notice.is_quiet])
            for notice in own:
                notice.is_quiet = notice is not pushed
            notices += own
    NewRows.of(Notice, notices).insert()  # A round robin's draw adds thousands.


def _most_pressing(notices: Sequence[Notice]) -> Notice | None:
    """That is the last word on its subject: on the league, or on the first fixture or match."""
    last_words = {(one.type, one.fixture, one.match): one for one in notices}
    return min(
        last_words.values(),
        key=lambda notice: _MOST_PRESSING.get(notice.type, len(_MOST_PRESSING)),
        default=None,
    )
