"""The frame round every change to a match."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction

from games import store
from games.models import Kind, Status
from games.record import MatchRecord
from games.refusals import MatchNotPlaying, NotSeated, StaleVersion, WrongKind
from players.models import Player


@contextmanager
def changing(match_id: UUID) -> Iterator[MatchRecord]:
    """Locks the match, and saves it unless the block raises."""
    with transaction.atomic():
        record = store.lock(match_id)
        yield record
        store.save(record)


def require_seat(record: MatchRecord, player: Player) -> int:
    seat = record.seat_of(player.pk)
    if seat is None:
        raise NotSeated
    return seat


def require_playing(record: MatchRecord) -> None:
    if record.match.status != Status.PLAYING:
        raise MatchNotPlaying(status=record.match.get_status_display())


def require_version(record: MatchRecord, version: int) -> None:
    if version != record.match.version:
        raise StaleVersion(version=record.match.version)


def require_kind(record: MatchRecord, kind: Kind) -> None:
    if record.match.kind != kind:
        raise WrongKind(kind=record.match.get_kind_display())
