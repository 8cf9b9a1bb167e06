"""The deal in play, as one viewer sees it."""

from typing import Annotated

from msgspec import Meta, Struct

from games.api.shapes.common import BySeat, Exposes, TileText, Time
from games.engine.moves import End, Move, Play
from games.engine.tiles import written
from games.record import MatchRecord


class PlayMove(Struct, tag_field="action", tag="play"):
    tile: TileText
    end: End
    exposes: Exposes


class DrawMove(Struct, tag_field="action", tag="draw"):
    pass


class LaidTile(Struct):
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


def show_move(move: Move) -> PlayMove | DrawMove:
    return (
        PlayMove(str(move.tile), move.end, move.exposes) if isinstance(move, Play) else DrawMove()
    )


def show_table(record: MatchRecord, seat: int | None) -> Table:
    deal, view = record.deals[-1], record.view(seat)
    commitment, deadline = deal.commitment, record.match.due_at
    assert commitment is not None
    assert deadline is not None
    return Table(
        deal=deal.number,
        commitment=commitment,
        turn=view.turn,
        deadline=deadline,
        opened=[written(tiles) for tiles in view.opened],
        hand_sizes=list(view.hand_sizes),
        boneyard=view.boneyard,
        line=[
            LaidTile(str(laid.tile), laid.seat, laid.left, laid.right) for laid in view.line.tiles
        ],
        ends=[LineEnd(end.end, list(end.shows), end.is_free) for end in view.line.ends],
        hand=None if view.hand is None else written(view.hand),
        legal_moves=[show_move(move) for move in view.legal_moves],
    )
