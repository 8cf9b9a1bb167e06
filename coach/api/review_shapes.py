"""Reviews, hints and progress, as the API shows them. They are worded in the active language."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct

from coach import models
from coach.judging import DIGITS, Grade
from coach.reviews import progress, verdicts
from coach.wording import REASON_TITLES, sentence
from conventions.api.shapes import open_choice
from games import store
from games.advice import options
from games.api.shapes.table import DrawMove, PlayMove, Table, show_move, show_view
from games.models import Event
from games.record import MatchRecord

Status = Annotated[str, open_choice(Literal["pending", "ready", "failed"])]
Chance = Annotated[float, Meta(description="Of winning the match, between equal players.")]
ReasonCode = Annotated[str, Meta(description="A code. Later releases may add more.")]


class Option(Struct):
    move: PlayMove | DrawMove
    chance: Chance


Options = Annotated[list[Option], Meta(description="Every legal move, the best first.")]


class Decision(Struct):
    deal: int
    event: Annotated[int, Meta(description="The number of the event that the move produced.")]
    seat: int
    played: PlayMove | DrawMove
    options: Options
    cost: Annotated[float, Meta(description="The best chance less the chosen one.")]
    grade: Grade
    reason: ReasonCode
    text: str
    totals: Annotated[list[int], Meta(description="By seat: the score before this deal.")]
    table: Annotated[
        Table, Meta(description="As the seat saw it. Its `deadline` is when the move was made.")
    ]


class SeatReview(Struct):
    start: Annotated[float, Meta(description="The chance when the match began.")]
    choices: int
    cost: Annotated[float, Meta(description="The sum over its decisions.")]
    luck: Annotated[float, Meta(description="The part of the result that costs do not explain.")]
    mistakes: Annotated[int, Meta(description="Blunders are not counted here.")]
    blunders: int


class GraphPoint(Struct):
    kind: Literal["start", "decision", "deal", "result"]
    deal: int
    event: int
    chance: Chance


class Review(Struct):
    """The lists are empty until it is ready."""

    status: Status
    seats: list[SeatReview] = []
    decisions: list[Decision] = []
    graph: Annotated[
        list[list[GraphPoint]],
        Meta(description="By seat: its chance after each of its decisions, and after each deal."),
    ] = []


class Hint(Struct):
    """`options` and `text` are empty unless it is ready."""

    status: Status
    version: Annotated[int, Meta(description="Of the match, in the position that it is about.")]
    options: Options = []
    text: str = ""


class ProgressMonth(Struct):
    month: Annotated[str, Meta(description="In UTC.", examples=["2027-01"])]
    matches: Annotated[int, Meta(description="Those that have been reviewed.")]
    choices: int
    cost: Annotated[float, Meta(description="The sum over those choices.")]
    cost_per_choice: Annotated[float | None, Meta(description="Null if there were no choices.")]
    luck: Annotated[float, Meta(description="The sum over those matches, so 1 is one whole win.")]
    mistakes: int
    blunders: int


class CommonReason(Struct):
    reason: ReasonCode
    title: str
    count: int
    cost: float


class Progress(Struct):
    pending: Annotated[int, Meta(description="My latest matches that are still to be reviewed.")]
    months: Annotated[list[ProgressMonth], Meta(description="The latest 36, the oldest first.")]
    reasons: Annotated[
        list[CommonReason],
        Meta(description="For my latest 50 reviews' mistakes and blunders, the commonest first."),
    ]


def show_options(advised: Iterable[options.Option]) -> list[Option]:
    return [Option(show_move(move), chance) for move, chance in advised]


def show_hint(hint: models.Hint) -> Hint:
    if hint.verdict is None:
        return Hint("pending" if hint.due_at else "failed", hint.version)
    verdict = verdicts.Verdict.from_json(hint.verdict)
    return Hint("ready", hint.version, show_options(verdict.options), sentence(verdict.reason))


def show_review(review: models.Review) -> Review:
    if review.between_deals is None:
        return Review("failed" if review.has_failed else "pending")
    record, events = store.load_with_events(review.match_id, 0)
    decisions = verdicts.decisions_of(record, events, review.verdicts)
    sums = verdicts.sums_by_seat(record, decisions, review.between_deals[0])
    return Review(
        "ready",
        seats=[SeatReview(**own._asdict()) for own in sums],
        decisions=[_show_decision(record, events, decision) for decision in decisions],
        graph=[
            _graph(record, events, decisions, seat, chances)
            for seat, chances in enumerate(zip(*review.between_deals, strict=True))
        ],
    )


def _show_decision(
    record: MatchRecord, events: Sequence[Event], decision: verdicts.Decision
) -> Decision:
    turn, verdict = decision
    commitment, made_at = record.deals[turn.deal - 1].commitment or "", events[turn.event - 1].at
    return Decision(
        deal=turn.deal,
        event=turn.event,
        seat=turn.seat,
        played=show_move(turn.played),
        options=show_options(verdict.options),
        cost=decision.cost,
        grade=decision.grade,
        reason=verdict.reason.code,
        text=sentence(verdict.reason),
        totals=turn.totals,
        table=show_view(turn.view, turn.deal, commitment, made_at),
    )


def _graph(
    record: MatchRecord,
    events: Sequence[Event],
    decisions: Sequence[verdicts.Decision],
    seat: int,
    between_deals: Sequence[float],
) -> list[GraphPoint]:
    """Other seats' decisions are left out, since their chances rest on what only they could see."""
    start, *after_deals = between_deals
    own = (decision for decision in decisions if decision.turn.seat == seat)
    points = [GraphPoint("decision", d.turn.deal, d.turn.event, d.chance) for d in own]
    begun = [event.number for event in events if event.type == "deal_started"]
    first = max(begun[0], record.match.starts_after)
    points.append(GraphPoint("start", sum(number <= first for number in begun), first, start))
    ends = (event.number for event in events if event.type == "deal_finished")
    for deal, end, chance in zip(record.deals[:-1], ends, after_deals, strict=False):
        if end > first:
            points.append(GraphPoint("deal", deal.number, end, chance))
    result = float(record.seats[seat].place == 1)
    points.append(GraphPoint("result", record.deals[-1].number, record.match.version, result))
    return sorted(points, key=lambda point: point.event)


def show_progress(player_id: UUID, pending: int) -> Progress:
    months = [
        ProgressMonth(
            month=f"{month:%Y-%m}",
            matches=sums.matches,
            choices=sums.choices,
            cost=round(sums.cost, DIGITS),
            cost_per_choice=sums.cost_per_choice and round(sums.cost_per_choice, DIGITS + 1),
            luck=round(sums.luck, DIGITS),
            mistakes=sums.mistakes,
            blunders=sums.blunders,
        )
        for month, sums in progress.by_month(player_id)
    ]
    reasons = [
        CommonReason(code, str(REASON_TITLES[code]), count, round(cost, DIGITS))
        for code, count, cost in progress.commonest_reasons(player_id)
    ]
    return Progress(pending, months, reasons)
