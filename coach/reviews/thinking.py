"""Working out hints and reviews in the bots' process, one small step at a time.

The queue is in the database. A step claims its row by putting off its `due_at`, so any number of
processes can share the work, and a row whose process was killed comes round again.
"""

import logging
import time
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from coach.judging import DIGITS, MISTAKE, advice_to_show, judge
from coach.models import Hint, Review, SeatFigures
from coach.reasons import explain
from coach.reviews.turns import position_at, totals_between_deals, turns_of
from coach.reviews.verdicts import Verdict, decisions_of, sums_by_seat
from conventions.prepared import Lookup
from conventions.wakeups import wake
from games import store
from games.advice.options import chance_between_deals, has_choice, has_network
from games.models import Event
from games.record import MatchRecord

logger = logging.getLogger(__name__)

CLAIM = timedelta(seconds=10)
MAX_ATTEMPTS = 3
STEP_SECONDS = 0.05  # A step begins no further choice after this long.
# After so many choices, a match gives way to those that have had fewer goes.
CHOICES_A_GO = 150
CHOICES_A_GO_BY_PLAYOUTS = 30


class Queue:
    def __init__(self, rows: QuerySet[Any], work: Callable[[Any], None]) -> None:
        """The `rows` are in the order in which they are served, and have a `topic` to wake."""
        self._rows, self._work = rows, work

    def step(self) -> bool:
        """Says whether there was work. A row that fails comes round again after the others."""
        now = timezone.now()
        due = self._rows.filter(due_at__lte=now) if self._any_due.first(now) else self._rows.none()
        if (pk := due.values_list("pk", flat=True).first()) is None:
            return False
        own = self._rows.filter(pk=pk)
        is_claimed = due.filter(pk=pk).update(due_at=now + CLAIM, attempts=F("attempts") + 1)
        if not is_claimed or (row := own.first()) is None:
            return True
        if row.attempts > MAX_ATTEMPTS:
            own.update(due_at=None)
            wake(row.topic)
            return True
        try:
            self._work(row)
        except (OperationalError, InterfaceError):
            raise  # the database's fault, not the row's
        except Exception as error:
            # The type alone: a message could quote the tiles of a match in play.
            logger.error("Thinking about %s failed with %s", row.topic, type(error).__name__)
        return True

    @cached_property
    def _any_due(self) -> Lookup:
        """It is asked many times a second, and the answer is mostly no."""
        return Lookup(
            self._rows.filter(due_at__lte=timezone.now()).order_by().values_list("pk")[:1]
        )


class Thinker:
    """Gives the process to bots' moves, then to hints, and then to reviews by their urgency."""

    def __init__(self, move_bots: Callable[[], bool]) -> None:
        self._move_bots = move_bots
        self._hints = Queue(Hint.objects.order_by("due_at"), _work_out_hint)
        self._reviews = Queue(
            Review.objects.order_by("urgency", "goes", "asked_at", "-match__finished_at"),
            lambda review: _continue_review(review, pause=self._serve_play),
        )

    def think(self) -> bool:
        return self._serve_play() or self._reviews.step()

    def _serve_play(self) -> bool:
        """One hint follows each batch of moves, so that busy bots do not shut hints out."""
        return self._move_bots() | self._hints.step()


def _work_out_hint(hint: Hint) -> None:
    """The player may have moved on, but a request may still be waiting for it."""
    view, totals = position_at(*store.load_with_events(hint.match_id, 0), hint.version)
    advice = advice_to_show(view, totals)
    verdict = Verdict(hint.version, advice.options, explain(view, totals, advice))
    with transaction.atomic():
        Hint.objects.filter(pk=hint.pk).update(verdict=verdict.as_json(), due_at=None)
        wake(hint.topic)


def _continue_review(review: Review, pause: Callable[[], object]) -> None:
    record, events = store.load_with_events(review.match_id, 0)
    judged = review.verdicts[-1]["event"] if review.verdicts else 0
    stop_at = None
    for turn in turns_of(record, events):
        if turn.event <= judged or turn.is_autoplay or not has_choice(view := turn.view):
            continue
        if stop_at is not None and time.monotonic() >= stop_at:
            break
        stop_at = stop_at or time.monotonic() + STEP_SECONDS
        advice = judge(view, turn.totals, turn.played, pause).advice
        reason = explain(view, turn.totals, advice, turn.played)
        review.verdicts.append(Verdict(turn.event, advice.options, reason).as_json())
    else:
        return _finish_review(review, record, events)
    is_quick = has_network(record.rules, len(record.seats))
    goes = len(review.verdicts) // (CHOICES_A_GO if is_quick else CHOICES_A_GO_BY_PLAYOUTS)
    _still_mine(review).update(
        verdicts=review.verdicts, goes=goes, due_at=timezone.now(), attempts=0
    )
    return None


def _still_mine(review: Review) -> QuerySet[Review]:
    """Finds nothing if this step outlasted its claim, and another process has taken over."""
    return Review.objects.filter(pk=review.pk, due_at=review.due_at)


def _finish_review(review: Review, record: MatchRecord, events: list[Event]) -> None:
    seats = range(len(record.seats))
    chances = [
        [round(chance_between_deals(record.rules, totals, seat), DIGITS) for seat in seats]
        for totals in totals_between_deals(record)
    ]
    if record.match.starts_after:
        chances[0] = _chances_at_retry(record, events)
    figures = _figures(record, events, review.verdicts, starts=chances[0])
    with transaction.atomic():
        if _still_mine(review).update(verdicts=review.verdicts, between_deals=chances, due_at=None):
            # An account may have been deleted during this step.
            living = record.match.seats.filter(player__deleted=False).values_list("pk", flat=True)
            SeatFigures.objects.bulk_create([own for own in figures if own.seat_id in living])
            wake(review.topic)


def _chances_at_retry(record: MatchRecord, events: list[Event]) -> list[float]:
    """The seat in turn has its best move's chance. The other sides share the rest by the score."""
    view, totals = position_at(record, events, record.match.starts_after)
    rules, own = record.rules, advice_to_show(view, totals).options[0].chance
    sides = rules.sides(len(totals))
    by_score = [chance_between_deals(rules, totals, side[0]) for side in sides]
    others = sum(by_score) - by_score[rules.side_of(view.turn)]
    by_side = [
        own if view.turn in side else round((1 - own) * chance / others, DIGITS)
        for side, chance in zip(sides, by_score, strict=True)
    ]
    return [by_side[rules.side_of(seat)] for seat in range(len(totals))]


def _figures(
    record: MatchRecord, events: list[Event], verdicts: list[dict[str, Any]], starts: list[float]
) -> list[SeatFigures]:
    decisions = decisions_of(record, events, verdicts)
    reasons: list[dict[str, tuple[int, float]]] = [{} for _ in record.seats]
    for decision in decisions:
        if decision.cost >= MISTAKE:
            own, code = reasons[decision.turn.seat], decision.verdict.reason.code
            count, cost = own.get(code, (0, 0))
            own[code] = count + 1, round(cost + decision.cost, DIGITS)
    return [
        SeatFigures(
            seat_id=seat.pk,
            choices=sums.choices,
            cost=sums.cost,
            luck=sums.luck,
            mistakes=sums.mistakes,
            blunders=sums.blunders,
            reasons=reasons[seat.number],
            with_people=len(record.players) > 1,
        )
        for seat, sums in zip(record.seats, sums_by_seat(record, decisions, starts), strict=True)
    ]
