"""Refereeing every stored deal again. What is reported never names a tile."""

from collections.abc import Iterator
from typing import Any

from conventions.ids import NO_SUCH_ID
from conventions.snapshots import snapshot
from games import store
from games.engine.deal import Position
from games.engine.match import totals_after
from games.engine.moves import read_move
from games.engine.scoring import score_deal
from games.engine.tiles import written
from games.engine.wall import read_wall, require_whole
from games.models import Deal, Event, Kind, Match
from games.record import MatchRecord

BATCH = 200


def disagreements() -> Iterator[str]:
    last = NO_SUCH_ID
    while True:
        with snapshot():
            records = store.load_many(Match.objects.filter(pk__gt=last).order_by("pk")[:BATCH])
            starts = Event.objects.filter(
                match__in=[r.match.pk for r in records], type="deal_started"
            )
            promised = {
                (event.match_id, event.public["deal"]): event.public["commitment"]
                for event in starts
            }
        if not records:
            return
        for record in records:
            yield from _check(record, promised)
        last = records[-1].match.pk


def _check(record: MatchRecord, promised: dict[Any, str]) -> Iterator[str]:
    match = record.match
    for deal in record.deals:
        try:
            fault = (
                _online(record, deal) if match.kind == Kind.ONLINE else _on_a_sheet(record, deal)
            )
        except (ValueError, LookupError, TypeError):
            fault = "it cannot be read"
        if deal.commitment != promised.get((match.pk, deal.number)):
            fault = "its wall is not the one that was committed to"
        if fault:
            yield f"Match {match.pk}, deal {deal.number}: {fault}."
    if record.deals and record.totals != totals_after(
        (d.score for d in record.deals), len(record.seats)
    ):
        yield f"Match {match.pk}: its totals are not the sum of its deals."


def _online(record: MatchRecord, deal: Deal) -> str | None:
    wall = read_wall(deal.wall)
    require_whole(wall, record.rules)
    position = Position.dealt(record.rules, len(record.seats), wall)
    for number, move in enumerate(map(read_move, deal.moves.splitlines()), start=1):
        if move not in position.legal_moves():
            return f"move {number} is illegal"
        position = position.after(move)
    if not position.ending:
        return "it is scored, but its moves do not end it" if deal.is_scored else None
    replayed = (position.ending, position.score(), [written(hand) for hand in position.hands])
    return (
        None
        if replayed == (deal.ending, deal.score, deal.hands)
        else "its moves give another result"
    )


def _on_a_sheet(record: MatchRecord, deal: Deal) -> str | None:
    pips = deal.score.pips
    could_go_out = [None, *(seat for seat, held in enumerate(pips) if not held)]
    possible = [score_deal(record.rules, pips, seat) for seat in could_go_out]
    return None if deal.score in possible else "its pips give another score"
