"""Working out ratings from results. Nothing here writes."""

from collections.abc import Collection, Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain, groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, QuerySet, Subquery

from conventions.bulk import RawId, raw_id
from games.engine.rules import Rules
from games.models import Match, RatingChange, RatingState, Seat, Status
from games.rating import NEWCOMER, Career, rate
from players.models import Player

THE_BEGINNING = datetime.min.replace(tzinfo=UTC)
LATEST_FIRST = ("-finished_at", "-finish_order")
PLAYER_FIGURES = ("rating", "matches", "wins", "points")
_SIDE_OF = {teams: Rules(teams=teams).side_of for teams in (False, True)}


class SeatResult(NamedTuple):
    side: int
    player: RawId
    place: int
    total: int


class Result(NamedTuple):
    match: RawId
    finished_at: datetime
    finish_order: int
    seats: list[SeatResult]


class Step(NamedTuple):
    """The columns of a RatingChange, which is far dearer to build."""

    match_id: RawId
    finished_at: datetime
    finish_order: int
    side: int
    player_id: RawId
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


def to_rate(after: datetime, order: int) -> QuerySet[Match]:
    """In rating order. With `order` 0, those at the very time are included."""
    later = Q(finished_at__gt=after) | Q(finish_order__gt=order)
    matches = Match.objects.filter(later, finished_at__gte=after, finish_order__isnull=False)
    # Excluding the rest, since asking for "finished" would tempt SQLite to the wrong index.
    matches = matches.exclude(status__in=set(Status) - {Status.FINISHED})
    return matches.order_by("finished_at", "finish_order")


def rated_matches(after: datetime, order: int, limit: int) -> list[Result]:
    """The first of `to_rate`. Needs the ratings' lock, or a snapshot."""
    matches: Any = to_rate(after, order)[:limit]
    rows = matches.values_list(raw_id("pk"), "finished_at", "finish_order", "rules__teams")
    results, side_of = {}, {}
    for pk, at, number, teams in rows:
        results[pk], side_of[pk] = Result(pk, at, number, []), _SIDE_OF[teams]
    seats: Any = Seat.objects.filter(match__in=matches.values("pk")).order_by()
    for match, player, number, place, total in seats.values_list(
        raw_id("match"), raw_id("player"), "number", "place", "total"
    ):
        results[match].seats.append(SeatResult(side_of[match](number), player, place, total))
    return list(results.values())


def players_in(results: Iterable[Result]) -> set[RawId]:
    return {seat.player for result in results for seat in result.seats}


def careers(
    changes: QuerySet[RatingChange], player_ids: Collection[RawId] | None
) -> dict[RawId, Career]:
    """The figures of those players, or of all, after the last of their `changes`."""
    only = {} if player_ids is None else {"pk__in": player_ids}
    own = changes.filter(player=OuterRef("pk")).order_by(*LATEST_FIRST)
    last = Player.objects.filter(**only).values(change=Subquery(own.values("pk")[:1]))
    rows = RatingChange.objects.filter(pk__in=last).values_list(raw_id("player"), *Career._fields)
    return {player: Career(*figures) for player, *figures in rows}


def replay(results: Iterable[Result], known: dict[RawId, Career]) -> Iterator[Step]:
    """Rates each result in turn, moving `known` on as it goes."""
    for match, finished_at, finish_order, seats in results:
        sides = [list(side) for _, side in groupby(sorted(seats), key=attrgetter("side"))]
        befores = [[known.get(seat.player, NEWCOMER) for seat in side] for side in sides]
        afters = rate(befores, [side[0].place for side in sides], [side[0].total for side in sides])
        for seat, before, after in zip(chain(*sides), chain(*befores), chain(*afters), strict=True):
            known[seat.player] = after
            change = (after.wins - before.wins, before.rating, after.rating)
            yield Step._make((match, finished_at, finish_order, *seat, *change, *after))
