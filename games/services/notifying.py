"""Telling a match's players what has happened to it, in the same transaction."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from games.models import CancelReason, Seat
from games.record import MatchRecord
from notices.models import Notice
from notices.services.telling import tell


def invited(record: MatchRecord, is_rematch: bool) -> None:
    facts = {"who": [str(record.match.created_by_id)], "case": "rematch" if is_rematch else ""}
    _tell(record, "invited", ((seat, facts) for seat in record.seats if not seat.joined))


def your_turn(record: MatchRecord, seat: int) -> None:
    _tell(record, "your_turn", [(record.seats[seat], {"version": record.match.version})])


def confirm(record: MatchRecord) -> None:
    _tell(record, "confirm", ((seat, {}) for seat in record.seats if not seat.confirmed))


def finished(record: MatchRecord, by: UUID | None) -> None:
    first = {record.rules.side_of(seat.number) for seat in record.seats if seat.place == 1}
    others = (seat for seat in record.seats if seat.player_id != by)
    cases = ((s, {"case": "won" if s.place == 1 and len(first) == 1 else ""}) for s in others)
    _tell(record, "match_finished", cases)


def cancelled(record: MatchRecord, by: UUID | None, unseated: Iterable[UUID] = ()) -> None:
    facts: dict[str, object] = {"case": record.match.cancel_reason}
    if record.match.cancel_reason == CancelReason.DECLINED:
        facts["who"] = [str(by)]
    seats = [*record.seats, *(Seat(player_id=player) for player in unseated)]
    _tell(record, "match_cancelled", ((seat, facts) for seat in seats if seat.player_id != by))


def _tell(
    record: MatchRecord, type: str, told: Iterable[tuple[Seat, Mapping[str, object]]]
) -> None:
    if record.is_batched:  # an import of old results is no news
        return
    players = [seat.player_id for seat in record.seats if seat.player_id]
    tell(
        [
            Notice(
                player_id=seat.player_id,
                type=type,
                at=record.now,
                match=record.match.pk,
                facts={"who": [str(pk) for pk in players if pk != seat.player_id], **facts},
            )
            for seat, facts in told
            if seat.player_id
        ]
    )
