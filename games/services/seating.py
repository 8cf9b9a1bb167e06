"""Coming to a table, and leaving it."""

from uuid import UUID

from django.utils.translation import gettext as _

from games import store
from games.models import UNFINISHED, FinishReason, Kind, Match, Status
from games.record import MatchRecord
from games.refusals import CannotCancel, MatchFull, MatchNotPlaying
from games.services.changing import changing, require_kind, require_playing, require_seat
from games.services.clocks import time_out
from games.services.dealing import begin_if_full
from games.services.endings import call_off, finish
from games.services.voiding import void as void  # released under this name
from players.models import Player


def join(match_id: UUID, player: Player) -> MatchRecord:
    with changing(match_id, player.account) as record:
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
        require_seat(record, player)
        if record.is_at_table or record.match.status == Status.FINISHED:
            raise CannotCancel
        if record.match.status != Status.CANCELLED:
            if record.match.club_id and (record.deals or record.match.status == Status.UNCONFIRMED):
                raise CannotCancel(
                    _("A club's sheet has figures on it. Ask an organiser to void it.")
                )
            call_off(record, player)
    return record


def resign(match_id: UUID, player: Player) -> MatchRecord:
    with changing(match_id) as record:
        seat, match = require_seat(record, player), record.match
        require_kind(record, Kind.ONLINE)
        if (match.finish_reason, match.ended_by) != (FinishReason.RESIGNATION, seat):
            require_playing(record)
            finish(record, FinishReason.RESIGNATION, loser=seat)
    return record


def leave_every_table(player: Player) -> None:
    """Resigns the player's online matches in play, and cancels their other unfinished ones."""
    unfinished = Match.objects.filter(seats__player=player, status__in=UNFINISHED)
    # All the matches are locked, in one order, before any ending locks the ratings.
    for record in [store.lock(pk) for pk in unfinished.order_by("pk").values_list("pk", flat=True)]:
        if record.is_overdue:
            time_out(record)
        elif record.is_at_table:
            finish(record, FinishReason.RESIGNATION, loser=record.seat_of(player.pk))
        elif not record.match.is_over:
            call_off(record, player)
        store.save(record)
