"""Fixtures as plain values. Each reads its result from its match: nothing is pushed to it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date as Date
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from games.models import FinishReason, Seat, Status
from leagues.formats.results import UNSETTLED, Meeting
from leagues.models import Fixture, Side


@dataclass(frozen=True, slots=True, kw_only=True)
class FixtureState(Meeting):
    id: UUID
    league: UUID
    version: int
    match: UUID | None
    made_its_match: bool
    stopped: bool
    played_at: datetime | None
    date: Date | None = None  # its round's
    but_for_withdrawal: str = ""
    is_catch_up: bool = False
    first_table: int = 1  # its league's
    starts_at: datetime | None = None
    venue: str = ""

    @property
    def table(self) -> int:
        return self.first_table + self.position

    @property
    def is_being_played(self) -> bool:
        return self.match is not None and self.outcome != "played"


def read_fixtures(fixtures: QuerySet[Fixture]) -> list[FixtureState]:
    """In three queries. Call it inside one snapshot, or with the league locked."""
    sides: defaultdict[UUID, list[tuple[UUID, bool]]] = defaultdict(list)
    for fixture, entry, absent in (
        Side.objects.filter(fixture__in=fixtures)
        .order_by("position")
        .values_list("fixture", "entry", "absent")
    ):
        sides[fixture].append((entry, absent))
    figures: defaultdict[UUID, list[tuple[int, int | None]]] = defaultdict(list)
    seats = Seat.objects.filter(match__fixture__in=fixtures, match__status=Status.FINISHED)
    for match, total, place in seats.values_list("match", "total", "place"):
        figures[match].append((total, place))
    own = ("pk", "round__league", "round__number", "position", "outcome", "edits", "made_its_match")
    remarks = ("round__date", "but_for_withdrawal", "is_catch_up")
    where = ("round__league__first_table", "starts_at", "venue")
    of_match = ("match", "match__status", "match__finish_reason", "match__finished_at")
    rows = fixtures.order_by("round__number", "position").values(*own, *remarks, *where, *of_match)
    return [_state(row, sides[row["pk"]], figures.get(row["match"], [])) for row in rows]


def _state(
    row: Any, sides: list[tuple[UUID, bool]], seats: list[tuple[int, int | None]]
) -> FixtureState:
    is_played = bool(seats)
    by_side = iter(seats)  # partners sit after the first seat of every side
    results = (
        [(None, None) if absent else next(by_side) for _, absent in sides] if is_played else []
    )
    return FixtureState(
        id=row["pk"],
        league=row["round__league"],
        round=row["round__number"],
        position=row["position"],
        version=row["edits"] + is_played,
        entries=tuple(entry for entry, _ in sides),
        absent=tuple(entry for entry, absent in sides if absent),
        outcome="played" if is_played else row["outcome"],
        totals=tuple(total for total, _ in results),
        places=tuple(place for _, place in results),
        match=None if row["match__status"] == Status.CANCELLED else row["match"],
        made_its_match=row["made_its_match"],
        stopped=is_played and row["match__finish_reason"] == FinishReason.STOPPED,
        played_at=row["match__finished_at"] if is_played else None,
        date=row["round__date"],
        but_for_withdrawal=row["but_for_withdrawal"],
        is_catch_up=row["is_catch_up"],
        first_table=row["round__league__first_table"],
        starts_at=row["starts_at"],
        venue=row["venue"],
    )


def unsettled_fixtures_of(player_id: UUID) -> QuerySet[Fixture]:
    mine = Side.objects.filter(Q(entry__player=player_id) | Q(entry__partner=player_id))
    fixtures = Fixture.objects.filter(pk__in=mine.values("fixture"), outcome__in=UNSETTLED)
    return fixtures.exclude(match__status=Status.FINISHED)
