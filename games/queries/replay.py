"""Working out ratings from results. Nothing here writes."""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, QuerySet, Subquery

from games.engine.rules import Rules
from games.models import Match, RatingChange, Seat, Status
from games.rating import Career, rate
from players.models import Player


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


def rated_matches(since: datetime) -> list[Result]:
    matches: Any = Match.objects.filter(
        status=Status.FINISHED, finish_order__isnull=False, finished_at__gte=since
    ).order_by("finished_at", "finish_order")
    results, rules = {}, {}
    for pk, finished_at, order, options in matches.values_list(
        "pk", "finished_at", "finish_order", "rules"
    ):
        results[pk], rules[pk] = Result(pk, finished_at, order, []), Rules(**options)
    seats: Any = Seat.objects.filter(match__in=list(results))
    for match, number, player, place, total in seats.values_list(
        "match", "number", "player", "place", "total"
    ):
        results[match].seats.append(SeatResult(player, rules[match].side_of(number), place, total))
    return list(results.values())


def careers(changes: QuerySet[RatingChange], player_ids: Collection[UUID]) -> dict[UUID, Career]:
    """The figures of those players after the last of their `changes`."""
    latest = changes.filter(player=OuterRef("pk")).order_by("-finished_at", "-finish_order")
    last_changes = Player.objects.filter(pk__in=player_ids).values(
        change=Subquery(latest.values("pk")[:1])
    )
    rows = RatingChange.objects.filter(pk__in=last_changes).values_list("player", *Career._fields)
    return {player: Career(*figures) for player, *figures in rows}


def replay(results: Iterable[Result], known: dict[UUID, Career]) -> Iterator[RatingChange]:
    """Rates each result in turn, moving `known` on as it goes."""
    for result in results:
        numbers = sorted({seat.side for seat in result.seats})
        sides = [[seat for seat in result.seats if seat.side == number] for number in numbers]
        rated = rate(
            [[known.get(seat.player, Career()) for seat in side] for side in sides],
            places=[side[0].place for side in sides],
            totals=[side[0].total for side in sides],
        )
        for side, side_careers in zip(sides, rated, strict=True):
            for seat, after in zip(side, side_careers, strict=True):
                before, known[seat.player] = known.get(seat.player, Career()), after
                yield RatingChange(
                    player_id=seat.player,
                    match_id=result.match,
                    finished_at=result.finished_at,
                    finish_order=result.finish_order,
                    side=seat.side,
                    place=seat.place,
                    total=seat.total,
                    won=after.wins - before.wins,
                    rating_before=before.rating,
                    rating=after.rating,
                    **after._asdict(),
                )
