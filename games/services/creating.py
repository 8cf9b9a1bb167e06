"""Creating a match."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from conventions.refusals import Invalid
from games import store
from games.engine.wall import write_wall
from games.models import IdempotencyKey, Kind, Match, PreparedWall, Status
from games.record import MatchRecord
from games.refusals import IdempotencyKeyReused, TooManyWaiting
from games.services import orders
from games.services.dealing import begin_if_full
from games.services.orders import MatchOrder
from players.models import Player
from players.services.accounts import lock_account

MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 14 * 24 * 3600
MAX_WAITING = 50
WAIT_FOR_PLAYERS = timedelta(days=7)
KEY_LIFETIME = timedelta(hours=24)


class Attempt(NamedTuple):
    """The client's name for a request, and a hash of what it asked for."""

    key: str
    fingerprint: str


@transaction.atomic
def create_match(creator: Player, order: MatchOrder, attempt: Attempt | None = None) -> MatchRecord:
    lock_account(creator.account)
    if attempt and (earlier := _created_earlier(creator, attempt)):
        return earlier
    record = _lay_table(creator, order)
    _require_room(creator)
    # Before the first deal, which looks for its wall there. Foreign keys are checked on commit.
    PreparedWall.objects.bulk_create(
        PreparedWall(match_id=record.match.pk, number=number, wall=write_wall(wall))
        for number, wall in enumerate(order.walls, start=1)
    )
    record.announce("created", seat=record.seat_of(creator.pk))
    begin_if_full(record)
    store.save(record)
    if attempt:
        _remember(creator, attempt, record)
    return record


def _lay_table(creator: Player, order: MatchOrder) -> MatchRecord:
    if order.kind != Kind.ONLINE:
        raise Invalid(_("Score sheets are not available."), attr="kind")
    rules = orders.checked_rules(order.rules, len(order.seats))
    seats = orders.checked_seats(order, creator)
    orders.check_walls(order, rules)
    now = timezone.now()
    match = Match(
        kind=order.kind,
        status=Status.WAITING,
        rules=rules.options(),
        rated=orders.is_rated(order, rules),
        unlisted=order.unlisted,
        prepared=bool(order.walls),
        turn_seconds=order.turn_seconds or MAX_TURN_SECONDS,
        created_by=creator,
        created_at=now,
        due_at=now + WAIT_FOR_PLAYERS,
    )
    record = MatchRecord(match, seats, deals=[], now=now)
    for seat in seats:
        record.change(seat, match=match)
    return record


def _require_room(creator: Player) -> None:
    unsettled = (Status.WAITING, Status.UNCONFIRMED)
    if Match.objects.filter(created_by=creator, status__in=unsettled).count() >= MAX_WAITING:
        raise TooManyWaiting(limit=MAX_WAITING)


def _created_earlier(creator: Player, attempt: Attempt) -> MatchRecord | None:
    keys = IdempotencyKey.objects.filter(player=creator, due_at__gt=timezone.now())
    known = keys.filter(key=attempt.key).first()
    if known and known.fingerprint != attempt.fingerprint:
        raise IdempotencyKeyReused
    return store.lock(known.match_id) if known else None


def _remember(creator: Player, attempt: Attempt, record: MatchRecord) -> None:
    IdempotencyKey.objects.update_or_create(
        player=creator,
        key=attempt.key,
        defaults={
            "fingerprint": attempt.fingerprint,
            "match": record.match,
            "due_at": record.now + KEY_LIFETIME,
        },
    )
