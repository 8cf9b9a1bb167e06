"""Working out ratings from results. Nothing here writes."""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery

from games.engine.rules import Rules
from games.models import Match, RatingChange, RatingState, Seat, Status
from games.rating import Career, rate
from players.models import Player

THE_BEGINNING = datetime(1000, 1, 1, tzinfo=UTC)
LATEST_FIRST = ("-finished_at", "-finish_order")
PLAYER_FIGURES = ("rating", "matches", "wins", "points")


class SeatResult(NamedTuple):
    player: UUID
    side: int
    place: int
    total: int


class Result(NamedTuple):
    match: UUID
    finished_at: datetime
    finish_order: int
    seats: list[SeatResult]


class Step(NamedTuple):
    """The columns of a RatingChange, which is far dearer to build."""

    player_id: UUID
    match_id: UUID
    finished_at: datetime
    finish_order: int
    side: int
    place: int
    total: int
    won: int
    rating_before: int
    rating: int
    mu: float
    sigma: float
    matches: int
    wins: int
    points: int


def rating_state() -> RatingState:
    return RatingState.objects.filter(pk=1).first() or RatingState()


def rated_matches(after: datetime, order: int, limit: int) -> list[Result]:
    """The next results in rating order. With `order` 0, those at the very time are included."""
    later = Q(finished_at__gt=after) | Q(finish_order__gt=order)
    matches: Any = Match.objects.filter(later, finished_at__gte=after, finish_order__isnull=False)
    # Excluding the rest, since asking for "finished" would tempt SQLite to the wrong index.
    matches = matches.exclude(status__in=set(Status) - {Status.FINISHED})
    columns = ("finished_at", "finish_order")
    results, rules = {}, {}
    for pk, at, number, options in matches.order_by(*columns).values_list("pk", *columns, "rules")[
        :limit
    ]:
        results[pk], rules[pk] = Result(pk, at, number, []), Rules(**options)
    seats: Any = Seat.objects.filter(match__in=list(results))
    for match, number, player, place, total in seats.values_list(
        "match", "number", "player", "place", "total"
    ):
        results[match].seats.append(SeatResult(player, rules[match].side_of(number), place, total))
    return list(results.values())


def players_in(results: Iterable[Result]) -> set[UUID]:
    return {seat.player for result in results for seat in result.seats}


def last_change(changes: QuerySet[RatingChange], column: str) -> Subquery:
    """For a query of players: a column of each one's last change."""
    return Subquery(
        changes.filter(player=OuterRef("pk")).order_by(*LATEST_FIRST).values(column)[:1]
    )


def careers(changes: QuerySet[RatingChange], player_ids: Collection[UUID]) -> dict[UUID, Career]:
    """The figures of those players after the last of their `changes`."""
    last = Player.objects.filter(pk__in=player_ids).values(change=last_change(changes, "pk"))
    rows = RatingChange.objects.filter(pk__in=last).values_list("player", *Career._fields)
    return {player: Career(*figures) for player, *figures in rows}


def replay(results: Iterable[Result], known: dict[UUID, Career]) -> Iterator[Step]:
    """Rates each result in turn, moving `known` on as it goes."""
    for match, finished_at, finish_order, seats in results:
        numbers = sorted({seat.side for seat in seats})
        sides = [[seat for seat in seats if seat.side == number] for number in numbers]
        rated = rate(
            [[known.get(seat.player, Career()) for seat in side] for side in sides],
            places=[side[0].place for side in sides],
            totals=[side[0].total for side in sides],
        )
        for side, side_careers in zip(sides, rated, strict=True):
            for (player, *seat), after in zip(side, side_careers, strict=True):
                before, known[player] = known.get(player, Career()), after
                change = (after.wins - before.wins, before.rating, after.rating)
                yield Step._make((player, match, finished_at, finish_order, *seat, *change, *after))
