"""A match's score, deal by deal, as people read it."""

from dataclasses import dataclass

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
    rows, totals = [], [0] * len(record.seats)
    for deal in record.scored_deals:
        score, cells = deal.score, []
        for seat, pips in enumerate(score.pips):
            scored = score.points if seat in score.winners else None
            totals[seat] += scored or 0
            cells.append(ScoreCell(pips, scored, totals[seat]))
        rows.append(ScoreRow(deal.pk, deal.number, deal.get_ending_display(), cells))
    return rows
