"""Coming to a table, and leaving it."""

from uuid import UUID

from django.db import transaction

from games.models import FinishReason, Status
from games.record import MatchRecord
from games.refusals import CannotCancel, MatchFull, MatchNotPlaying
from games.services.changing import changing, require_playing, require_seat
from games.services.dealing import begin_if_full
from games.services.endings import call_off, finish
from players.models import Player
from players.services.accounts import lock_account


@transaction.atomic
def join(match_id: UUID, player: Player) -> MatchRecord:
    lock_account(player.account)
    with changing(match_id) as record:
        mine = [seat for seat in record.seats if seat.player_id == player.pk]
        if mine and mine[0].joined:
            return record
        seat = next(iter(mine or [seat for seat in record.seats if seat.is_open]), None)
        if seat is None:
            raise MatchFull
        if record.match.status != Status.WAITING:
            raise MatchNotPlaying(status=record.match.get_status_display())
        record.change(seat, player=player, joined=True)
        record.announce("joined", seat=seat.number)
        begin_if_full(record)
    return record


def cancel(match_id: UUID, player: Player) -> MatchRecord:
    with changing(match_id) as record:
        seat = require_seat(record, player)
        if record.match.status == Status.WAITING:
            call_off(record, seat)
        elif record.match.status != Status.CANCELLED:
            raise CannotCancel
    return record


def resign(match_id: UUID, player: Player) -> MatchRecord:
    with changing(match_id) as record:
        seat, match = require_seat(record, player), record.match
        if (match.finish_reason, match.ended_by) != (FinishReason.RESIGNATION, seat):
            require_playing(record)
            finish(record, FinishReason.RESIGNATION, loser=seat)
    return record
