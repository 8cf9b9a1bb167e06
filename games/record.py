"""A match in memory: what services change and what views show."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any
from uuid import UUID

import msgspec
from django.utils import timezone
from django.utils.functional import cached_property

from games.engine.deal import Position
from games.engine.positions import position_after
from games.engine.rules import Rules
from games.engine.view import View, view
from games.models import Deal, Event, Kind, Match, Seat, Status
from players.models import Player


@lru_cache(256)
def _rules(*options: tuple[str, Any]) -> Rules:
    return Rules(**dict(options))


@dataclass(repr=False)
class MatchRecord:
    """Services assign to the fields of its rows, and `store.save` finds what has changed."""

    match: Match
    seats: list[Seat]
    deals: list[Deal]
    now: datetime = field(default_factory=timezone.now)
    is_batched: bool = False  # one of many, which their maker stores together and tells nobody of
    is_rated_later: bool = False  # its maker rates it together with others
    new_events: list[Event] = field(default_factory=list)  # waiting for `store.save`

    @cached_property
    def rules(self) -> Rules:
        return _rules(*self.match.rules.items())

    @cached_property
    def position(self) -> Position:
        """Of the latest deal of an online match."""
        deal = self.deals[-1]
        return position_after(self.rules, len(self.seats), deal.wall, deal.moves)

    @property
    def topics(self) -> list[UUID]:
        """Whom a change wakes: those who wait on the match, and on its players' agendas."""
        return [self.match.pk, *(seat.player_id for seat in self.seats if seat.player_id)]

    @property
    def stamp(self) -> str:
        """Equal for records in play that look alike. Names, clocks and hints make no events."""
        people = [(seat.player_id, seat.stored_name) for seat in self.seats if not seat.bot]
        unannounced = msgspec.json.encode([self.match.due_at, self.match.hints, people])
        return f"{self.match.version}:{zlib.crc32(unannounced)}"

    @property
    def is_at_table(self) -> bool:
        return self.match.kind == Kind.ONLINE and self.match.status == Status.PLAYING

    @property
    def is_overdue(self) -> bool:
        return self.was_overdue(self.now)

    def was_overdue(self, moment: datetime | None) -> bool:
        match = self.match
        return bool(match.due_at and match.due_at <= (moment or self.now) and not match.bot_due_at)

    @property
    def scored_deals(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.is_scored]

    @property
    def totals(self) -> list[int]:
        return [seat.total for seat in self.seats]

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self.seats if seat.player]

    def stop_clocks(self) -> None:
        match = self.match
        match.turn = match.due_at = match.bot_due_at = match.remind_at = None

    def seat_of(self, player_id: UUID | None) -> int | None:
        seated = (seat.number for seat in self.seats if player_id and seat.player_id == player_id)
        return next(seated, None)

    def view(self, seat: int | None) -> View:
        return view(self.position, seat)

    def forget_position(self) -> None:
        """Call this after adding a deal or a move."""
        self.__dict__.pop("position", None)

    def set_by_seat(self, name: str, values: list[Any]) -> None:
        for seat, value in zip(self.seats, values, strict=True):
            setattr(seat, name, value)

    def announce(
        self,
        type: str,
        private: Mapping[int, Mapping[str, Any]] | None = None,
        *,
        by: Player | None = None,
        why: str = "",
        **public: Any,
    ) -> None:
        self.match.version += 1
        event = Event(
            match_id=self.match.pk,
            number=self.match.version,
            type=type,
            at=self.now,
            by_id=by.pk if by else None,
            why=why,
            public=public,
            private={str(seat): own for seat, own in private.items()} if private else None,
        )
        self.new_events.append(event)
