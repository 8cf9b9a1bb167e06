"""The Match, as one viewer sees it."""

from typing import Annotated, Any, Literal, cast
from uuid import UUID

from msgspec import Meta, Struct

from conventions.api.pages import Page
from games import models
from games.api.shapes.common import BySeat, Reason, TileText, Time, Winners
from games.api.shapes.table import DrawMove, PlayMove, Table, show_move, show_table
from games.engine.deal import Ending
from games.engine.moves import read_move
from games.engine.rules import Rules
from games.queries.matches import RevealedDeal
from games.record import MatchRecord


class Seat(Struct):
    seat: int
    player: Annotated[UUID | None, Meta(description="Null for an open seat, a guest or a bot.")]
    name: str | None
    bot: str | None
    joined: bool
    confirmed: Annotated[bool | None, Meta(description="Sheets: whether its side has agreed.")]
    total: int
    place: int | None


class DealResult(Struct):
    number: int
    ending: Annotated[Ending | None, Meta(description="Null on a sheet, or if cut short.")]
    pips: BySeat
    winners: Winners
    points: int


class FinishedDeal(DealResult):
    hands: Annotated[list[list[TileText]] | None, Meta(description="By seat: what was left.")]
    wall: list[TileText] | None
    salt: str | None
    commitment: str | None
    moves: list[PlayMove | DrawMove] | None


class MatchSummary(Struct):
    id: UUID
    kind: Literal["online", "sheet"]
    status: Literal["waiting", "playing", "unconfirmed", "finished", "cancelled"]
    version: Annotated[int, Meta(description="The number of the latest event.")]
    rules: Rules
    rated: bool
    unlisted: bool
    prepared: Annotated[bool, Meta(description="Whether its creator gave walls.")]
    turn_seconds: int | None
    club: str | None
    created_by: UUID
    my_seat: Annotated[int | None, Meta(description="Null for a spectator.")]
    seats: list[Seat]
    finish_reason: Reason | None
    created_at: Time
    finished_at: Time | None


class Match(MatchSummary):
    deals: Annotated[list[DealResult], Meta(description="The finished deals.")]
    table: Annotated[Table | None, Meta(description="Null unless an online match is playing.")]


class MatchPage(Page[MatchSummary]):
    pass


class Presets(Struct):
    presets: list[Rules]


def show_match(record: MatchRecord, seat: int | None) -> Match:
    return Match(
        **_summary(record, seat),
        deals=[_show_result(deal) for deal in record.scored_deals],
        table=show_table(record, seat) if record.is_at_table else None,
    )


def show_summary(match: models.Match, viewer_id: UUID | None) -> MatchSummary:
    record = MatchRecord(match, list(match.seats.all()), deals=[])
    return MatchSummary(**_summary(record, record.seat_of(viewer_id)))


def show_deal(deal: RevealedDeal) -> FinishedDeal:
    return FinishedDeal(
        number=deal.number,
        ending=cast(Ending | None, deal.ending),
        pips=list(deal.score.pips),
        winners=list(deal.score.winners),
        points=deal.score.points,
        hands=deal.hands,
        wall=deal.wall,
        salt=deal.salt,
        commitment=deal.commitment,
        moves=None if deal.moves is None else [show_move(read_move(move)) for move in deal.moves],
    )


def _summary(record: MatchRecord, seat: int | None) -> dict[str, Any]:
    match = record.match
    return {
        "id": match.pk,
        "kind": match.kind,
        "status": match.status,
        "version": match.version,
        "rules": record.rules,
        "rated": match.rated,
        "unlisted": match.unlisted,
        "prepared": match.prepared,
        "turn_seconds": match.turn_seconds,
        "club": match.club_id,
        "created_by": match.created_by_id,
        "my_seat": seat,
        "seats": [_show_seat(seat) for seat in record.seats],
        "finish_reason": match.finish_reason or None,
        "created_at": match.created_at,
        "finished_at": match.finished_at if match.status == models.Status.FINISHED else None,
    }


def _show_seat(seat: models.Seat) -> Seat:
    return Seat(
        seat=seat.number,
        player=seat.player_id,
        name=seat.name,
        bot=seat.bot or None,
        joined=seat.joined,
        confirmed=seat.confirmed,
        total=seat.total,
        place=seat.place,
    )


def _show_result(deal: models.Deal) -> DealResult:
    ending: Any = deal.ending or None
    return DealResult(deal.number, ending, deal.pips or [], deal.winners or [], deal.points or 0)
