"""Boards as plain values."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from games.models import Seat, Status
from leagues.formats.boards import Line
from leagues.models import Board, BoardSeat, Fixture


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardState(Line):
    match: UUID | None = None
    in_app: bool = False
    placed_first: int | None = None  # in an app, where the side with more can resign
    finished_at: datetime | None = None

    @property
    def is_open(self) -> bool:
        return self.in_app and self.totals is None

    @property
    def won_by(self) -> int | None:
        return self.placed_first if self.in_app else super(BoardState, self).won_by


def read_boards(
    fixtures: QuerySet[Fixture], disputed: bool = False
) -> defaultdict[UUID, list[BoardState]]:
    """By fixture, in at most three queries. `disputed` gives the cards that were not accepted."""
    boards = Board.objects.filter(fixture__in=fixtures, is_disputed=disputed)
    own = ("pk", "fixture", "totals", "winner", "absent", "match", "in_app", "is_decider")
    rows = list(boards.order_by("number").values(*own, "match__status", "match__finished_at"))
    players: defaultdict[tuple[int, int], list[UUID]] = defaultdict(list)
    seats = BoardSeat.objects.filter(board__in=boards).order_by("pk")
    for board, side, player in seats.values_list("board", "side", "player") if rows else ():
        players[board, side].append(player)

    figures: defaultdict[UUID, list[Any]] = defaultdict(list)
    played = (row for row in rows if row["in_app"] and row["match__status"] == Status.FINISHED)
    if finished := [row["match"] for row in played]:
        first_seats = Seat.objects.filter(match__in=finished, number__lt=2)
        for match, *result in first_seats.values_list("match", "total", "place"):
            figures[match].append(result)

    found: defaultdict[UUID, list[BoardState]] = defaultdict(list)
    for row in rows:
        if row["match__status"] != Status.CANCELLED:
            sides = tuple(tuple(players[row["pk"], side]) for side in (0, 1))
            found[row["fixture"]].append(_state(row, sides, figures.get(row["match"], [])))
    return found


def boards_of(fixture_id: UUID, disputed: bool = False) -> list[BoardState]:
    return read_boards(Fixture.objects.filter(pk=fixture_id), disputed)[fixture_id]


def _state(row: Any, players: tuple[tuple[UUID, ...], ...], figures: list[Any]) -> BoardState:
    places = [place for _total, place in figures]
    return BoardState(
        players=players,
        totals=tuple(row["totals"] or (total for total, _place in figures)) or None,
        winner=row["winner"],
        absent=tuple(row["absent"]),
        is_decider=row["is_decider"],
        match=row["match"],
        in_app=row["in_app"],
        placed_first=places.index(1) if places.count(1) == 1 else None,
        finished_at=row["match__finished_at"],
    )
