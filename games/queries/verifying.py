"""Refereeing every stored deal again. What is reported never names a tile."""

from collections.abc import Iterator

from games import store
from games.engine.deal import Position
from games.engine.match import totals_after
from games.engine.moves import read_move
from games.engine.scoring import score_deal
from games.engine.tiles import written
from games.engine.wall import read_wall, require_whole
from games.models import Deal, Kind, Match
from games.record import MatchRecord


def disagreements() -> Iterator[str]:
    for match_id in Match.objects.order_by("pk").values_list("pk", flat=True):
        yield from _check(store.load(match_id))


def _check(record: MatchRecord) -> Iterator[str]:
    match = record.match
    starts = match.events.filter(type="deal_started")
    promised = {event.public["deal"]: event.public["commitment"] for event in starts}
    for deal in record.deals:
        try:
            fault = (
                _online(record, deal) if match.kind == Kind.ONLINE else _on_a_sheet(record, deal)
            )
        except (ValueError, LookupError, TypeError):
            fault = "it cannot be read"
        if deal.commitment != promised.get(deal.number):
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
