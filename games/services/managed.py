"""Matches that a league owns. The caller has checked who is asking, and holds the transaction."""

from collections.abc import Sequence
from uuid import UUID

from games import store
from games.engine.sheet import final_totals
from games.record import MatchRecord
from games.services.authority import Writer
from games.services.changing import changing
from games.services.creating import lay_table, open_table
from games.services.endings import call_off
from games.services.orders import MatchOrder, check_fields_fit_kind
from games.services.sheets import impossible_as_refusal, write_result
from players.models import Account, Player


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
        with impossible_as_refusal("totals"):
            by_seat = final_totals(record.rules, len(record.seats), totals, stopped)
        writer = Writer(account.player, record.seat_of(account.player_id), True, reason)
        write_result(record, writer, by_seat, stopped)


def void_managed(match_id: UUID, account: Account, reason: str) -> None:
    with changing(match_id) as record:
        call_off(record, account.player, reason)
