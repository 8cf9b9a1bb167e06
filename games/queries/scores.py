"""A match's score, deal by deal, as people read it."""

from dataclasses import dataclass

from games.engine.match import totals_after
from games.models import Deal
from games.record import MatchRecord


@dataclass(frozen=True)
class ScoreCell:
    pips: int
    scored: int | None  # None unless the seat won the deal
    total: int


@dataclass(frozen=True)
class ScoreRow:
    deal_id: int
    number: int
    ending: str
    cells: list[ScoreCell]


def score_rows(record: MatchRecord) -> list[ScoreRow]:
    deals = record.scored_deals
    return [_row(deals[:count], len(record.seats)) for count in range(1, len(deals) + 1)]


def _row(deals: list[Deal], seats: int) -> ScoreRow:
    deal, totals = deals[-1], totals_after((deal.score for deal in deals), seats)
    score = deal.score
    cells = [
        ScoreCell(pips, score.points if seat in score.winners else None, totals[seat])
        for seat, pips in enumerate(score.pips)
    ]
    return ScoreRow(deal.pk, deal.number, deal.get_ending_display(), cells)
