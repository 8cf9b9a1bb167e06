"""Matches that a league owns. The caller has checked who is asking, and holds the transaction."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from games import store
from games.engine.sheet import final_totals
from games.record import MatchRecord
from games.services.authority import Writer
from games.services.changing import changing
from games.services.creating import lay_table, open_table
from games.services.endings import call_off
from games.services.orders import MatchOrder, check_fields_fit_kind
from games.services.ratings import lock_ratings, rate_since
from games.services.sheets import impossible_as_refusal, write_result
from players.models import Account, Player

BATCH = 500

Sheet = tuple[MatchOrder, Sequence[int], bool]  # its order, its totals, and whether it was stopped


def create_managed(creator: Player, order: MatchOrder) -> MatchRecord:
    check_fields_fit_kind(order)
    record = lay_table(creator, order, official=True)
    open_table(record, order)
    store.save(record)
    return record


def write_managed_result(
    match_id: UUID, account: Account, totals: Sequence[int], stopped: bool, reason: str
) -> None:
    with changing(match_id) as record:
        _write(record, account, totals, stopped, reason)


def void_managed(match_id: UUID, account: Account, reason: str) -> None:
    record = store.lock(match_id)  # whatever its clock says
    call_off(record, account.player, reason)
    store.save(record)


def record_many(account: Account, sheets: Sequence[Sheet]) -> list[UUID]:
    return store_sheets(prepare_sheets(account, sheets))


def prepare_sheets(account: Account, sheets: Sequence[Sheet]) -> list[MatchRecord]:
    """Finished sheets, in memory only. This is the slow part, and it needs no lock."""
    players = Player.objects.in_bulk({seat.player for order, *_ in sheets for seat in order.seats})
    return [_finished(account, players, *sheet) for sheet in sheets]


def store_sheets(records: list[MatchRecord]) -> list[UUID]:
    """They are rated together."""
    state, rated = lock_ratings(), [record.match for record in records if record.match.rated]
    for match in rated:
        match.finish_order = state.finishes = state.finishes + 1
    for start in range(0, len(records), BATCH):
        store.add_many(records[start : start + BATCH])
    if times := [match.finished_at for match in rated if match.finished_at]:
        rate_since(state, min(times))
    return [record.match.pk for record in records]


def _finished(
    account: Account,
    players: Mapping[Any, Player],
    order: MatchOrder,
    totals: Sequence[int],
    stopped: bool,
) -> MatchRecord:
    record = lay_table(account.player, order, official=True, players=players)
    record.is_batched = True
    open_table(record, order)
    _write(record, account, totals, stopped, reason="")
    return record


def _write(
    record: MatchRecord, account: Account, totals: Sequence[int], stopped: bool, reason: str
) -> None:
    with impossible_as_refusal("totals"):
        by_seat = final_totals(record.rules, len(record.seats), totals, stopped)
    writer = Writer(account.player, record.seat_of(account.player_id), True, reason)
    write_result(record, writer, by_seat, stopped)
