"""The deal in play, as one viewer sees it."""

from datetime import datetime
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from conventions.api.shapes import Time
from games.api.shapes.common import BySeat, Exposes, TileText
from games.engine.line import Laid
from games.engine.moves import End, Move, Play
from games.engine.tiles import written
from games.engine.view import View
from games.record import MatchRecord


class PlayMove(Struct, tag_field="action", tag="play", frozen=True):
    tile: TileText
    end: End
    exposes: Exposes


class DrawMove(Struct, tag_field="action", tag="draw", frozen=True):
    pass


class LaidTile(Struct, frozen=True):
    """A crosswise tile has `left` and `right` null."""

    tile: TileText
    seat: int
    left: int | None
    right: int | None


class LineEnd(Struct):
    end: End
    shows: Annotated[list[int], Meta(description="The open halves; none on a free end.")]
    any_tile: bool


class Table(Struct):
    deal: int
    commitment: Annotated[str, Meta(description="The hex SHA-256 of `SALT:TILE TILE …`.")]
    turn: int
    deadline: Time
    opened: Annotated[list[list[TileText]], Meta(description="By seat: shown at the opening.")]
    hand_sizes: BySeat
    boneyard: Annotated[int, Meta(description="Tiles not yet taken, the reserve included.")]
    line: Annotated[list[LaidTile], Meta(description="From left to right.")]
    ends: Annotated[list[LineEnd], Meta(description="Empty before the first tile.")]
    hand: Annotated[list[TileText] | None, Meta(description="Sorted; null for a spectator.")]
    legal_moves: Annotated[
        list[PlayMove | DrawMove], Meta(description="Empty unless it is my turn.")
    ]


@cache  # there are few, and every answer shows many
def _show_laid(laid: Laid) -> LaidTile:
    return LaidTile(str(laid.tile), laid.seat, laid.left, laid.right)


@cache
def show_move(move: Move) -> PlayMove | DrawMove:
    return (
        PlayMove(str(move.tile), move.end, move.exposes) if isinstance(move, Play) else DrawMove()
    )


def show_table(record: MatchRecord, seat: int | None) -> Table:
    deal, view = record.deals[-1], record.view(seat)
    commitment, deadline = deal.commitment, record.match.due_at
    assert commitment is not None
    assert deadline is not None
    return show_view(view, deal.number, commitment, deadline)


def show_view(view: View, deal: int, commitment: str, deadline: datetime) -> Table:
    return Table(
        deal=deal,
        commitment=commitment,
        turn=view.turn,
        deadline=deadline,
        opened=list(map(written, view.opened)),
        hand_sizes=list(view.hand_sizes),
        boneyard=view.boneyard,
        line=list(map(_show_laid, view.line.tiles)),
        ends=[LineEnd(end.end, list(end.shows), end.is_free) for end in view.line.ends],
        hand=None if view.hand is None else written(view.hand),
        legal_moves=list(map(show_move, view.legal_moves)),
    )
