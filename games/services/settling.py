"""What a sheet's figures make of it: in play, waiting for the other sides' word, or finished."""

from uuid import UUID

from games.engine.match import place_seats, target_reached
from games.models import FinishReason, Status
from games.record import MatchRecord
from games.refusals import ImpossibleScore, NothingToConfirm, StaleVersion
from games.services import notifying
from games.services.authority import Writer, sheet_writer
from games.services.changing import changing
from games.services.endings import finish, withdraw_result
from players.models import Account


def settle(record: MatchRecord, writer: Writer, totals: list[int], stopped: bool) -> None:
    """Follows the events that announce new figures. Nobody's earlier agreement covers them."""
    match, seats = record.match, len(record.seats)
    match.figures_version = record.new_events[0].number
    _acknowledge(record, writer)
    reason = FinishReason.STOPPED if stopped else None
    if target_reached(record.rules, totals):
        reason = FinishReason.TARGET
    if stopped and match.needs_winner and place_seats(record.rules, totals)[:2] == [1, 1]:
        raise ImpossibleScore(ImpossibleScore.reasons["level_in_knockout"], attr="totals")
    same_result = (reason, totals) == (match.finish_reason, record.totals)
    if match.status == Status.FINISHED and same_result:
        return
    record.set_by_seat("total", totals)
    record.set_by_seat("confirmed", [False] * seats)
    if reason is None:
        withdraw_result(record, Status.PLAYING)
        return
    _agree(record, writer.seat)
    if writer.official or not match.needs_confirmation:
        finish(record, reason, by=writer.player.pk)
    else:
        match.status, match.finish_reason = Status.UNCONFIRMED, reason
        record.set_by_seat("place", place_seats(record.rules, totals))
        notifying.confirm(record, writer.player.pk)


def record_agreement(record: MatchRecord, writer: Writer) -> None:
    """The writer has confirmed the result, or sent the whole of it again."""
    if record.match.status != Status.UNCONFIRMED:
        return
    if writer.official or (writer.seat is not None and not record.seats[writer.seat].confirmed):
        _agree(record, writer.seat)
        record.announce("confirmed", by=writer.player, seat=writer.seat)
        if writer.official or _all_agree(record):
            finish(record, FinishReason(record.match.finish_reason), by=writer.player.pk)


def confirm(match_id: UUID, account: Account, version: int) -> MatchRecord:
    with changing(match_id) as record:
        writer, match = sheet_writer(record, account), record.match
        acknowledges = match.status == Status.FINISHED and _is_unacknowledged(record, writer)
        if not (
            match.status == Status.UNCONFIRMED or acknowledges or _has_confirmed(record, writer)
        ):
            raise NothingToConfirm
        if not match.figures_version <= version <= match.version:
            raise StaleVersion(version=match.version)
        _acknowledge(record, writer)
        if acknowledges:
            _agree(record, writer.seat)
            record.announce("confirmed", by=writer.player, seat=writer.seat)
        record_agreement(record, writer)
    return record


def _is_unacknowledged(record: MatchRecord, writer: Writer) -> bool:
    return writer.seat is not None and record.seats[writer.seat].is_unacknowledged


def _acknowledge(record: MatchRecord, writer: Writer) -> None:
    if writer.seat is not None:
        record.seats[writer.seat].is_unacknowledged = False


def _has_confirmed(record: MatchRecord, writer: Writer) -> bool:
    mine = record.match.events.filter(type="confirmed", by=writer.player)
    return record.match.status == Status.FINISHED and (_all_agree(record) or mine.exists())


def _all_agree(record: MatchRecord) -> bool:
    return all(seat.confirmed for seat in record.seats)


def _agree(record: MatchRecord, seat: int | None) -> None:
    for other in record.seats:
        if seat is not None and record.rules.side_of(other.number) == record.rules.side_of(seat):
            other.confirmed = True
