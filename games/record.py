"""A match in memory: what services change and what views show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from django.utils import timezone

from games.engine.deal import Position
from games.engine.rules import Rules
from games.engine.view import View, view
from games.models import Deal, Event, Kind, Match, Seat, Status
from players.models import Player


@dataclass(repr=False)
class MatchRecord:
    match: Match
    seats: list[Seat]
    deals: list[Deal]
    now: datetime = field(default_factory=timezone.now)
    is_batched: bool = False  # one of many, which their maker stores and rates together
    # Waiting for `store.save`.
    new_events: list[Event] = field(default_factory=list)
    changed: list[Seat | Deal] = field(default_factory=list)

    @cached_property
    def rules(self) -> Rules:
        return Rules(**self.match.rules)

    @cached_property
    def position(self) -> Position:
        """Of the latest deal of an online match. A service that moves it on assigns to this."""
        return self.deals[-1].replay(self.rules, len(self.seats))

    @property
    def is_at_table(self) -> bool:
        return self.match.kind == Kind.ONLINE and self.match.status == Status.PLAYING

    @property
    def is_overdue(self) -> bool:
        match = self.match
        return match.due_at is not None and match.due_at <= self.now and not match.bot_due_at

    @property
    def scored_deals(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.is_scored]

    @property
    def totals(self) -> list[int]:
        return [seat.total for seat in self.seats]

    def seat_of(self, player_id: UUID | None) -> int | None:
        seated = (seat.number for seat in self.seats if player_id and seat.player_id == player_id)
        return next(seated, None)

    def view(self, seat: int | None) -> View:
        return view(self.position, seat)

    def change(self, row: Seat | Deal, **values: Any) -> None:
        """Sets the values, and has the row saved with the match."""
        for name, value in values.items():
            setattr(row, name, value)
        if not any(row is known for known in self.changed):
            self.changed.append(row)

    def set_by_seat(self, name: str, values: list[Any]) -> None:
        for seat, value in zip(self.seats, values, strict=True):
            if getattr(seat, name) != value:
                self.change(seat, **{name: value})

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
        self.new_events.append(
            Event(
                match_id=self.match.pk,
                number=self.match.version,
                type=type,
                at=self.now,
                by=by,
                why=why,
                public=public,
                private={str(seat): own for seat, own in private.items()} if private else None,
            )
        )
