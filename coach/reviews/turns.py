"""A match's moves, each with the position in which it was made."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.deal import Position
from games.engine.match import totals_after
from games.engine.moves import Move, read_move
from games.engine.view import View, view
from games.engine.wall import read_wall
from games.models import Event
from games.record import MatchRecord


class Turn(NamedTuple):
    deal: int
    event: int  # the number of the event that the move produced
    position: Position
    totals: list[int]
    played: Move
    is_autoplay: bool

    @property
    def seat(self) -> int:
        return self.position.turn

    @property
    def view(self) -> View:
        return view(self.position, self.seat)


def totals_between_deals(record: MatchRecord) -> list[list[int]]:
    """Returns the totals before the first deal, and then after each deal that was scored."""
    scores = [deal.score for deal in record.scored_deals]
    return [totals_after(scores[:count], len(record.seats)) for count in range(len(scores) + 1)]


def turns_of(record: MatchRecord, events: Sequence[Event]) -> Iterator[Turn]:
    """Leaves out the moves that a retry copied from another match."""
    by_deal = zip(record.deals, totals_between_deals(record), _move_events(events), strict=False)
    for deal, totals, made in by_deal:
        position = Position.dealt(record.rules, len(record.seats), read_wall(deal.wall))
        moves = map(read_move, deal.moves.splitlines())
        for move, (event, is_autoplay) in zip(moves, made, strict=True):
            if event > record.match.starts_after:
                yield Turn(deal.number, event, position, totals, move, is_autoplay)
            position = position.after(move)


def position_at(
    record: MatchRecord, events: Sequence[Event], version: int
) -> tuple[View, list[int]]:
    """Returns the view of the seat that was to move at that version, and the totals."""
    for turn in turns_of(record, events):
        if turn.event > version:
            return turn.view, turn.totals
    return record.view(record.position.turn), record.totals


def _move_events(events: Sequence[Event]) -> list[list[tuple[int, bool]]]:
    """Returns, for each deal, the number of each move's event and whether autoplay made it."""
    deals: list[list[tuple[int, bool]]] = []
    is_autoplay = False
    for event in events:
        if event.type == "deal_started":
            deals.append([])
        elif event.type in ("played", "drew"):
            deals[-1].append((event.number, is_autoplay))
        # Autoplay takes one whole turn, which goes on after a draw.
        is_autoplay = event.type == "timed_out" or (is_autoplay and event.type == "drew")
    return deals
