"""Storing a change to a match, with its events and its wake-up."""

from datetime import datetime, timedelta
from itertools import cycle
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from conventions.prepared import current_database
from conventions.wakeups import CHANNEL, wake, wake_up_text
from games.engine.rules import SEATS
from games.models import Deal, Event, Match, Seat
from games.record import MatchRecord
from games.store.columns import DEAL, MATCH, SEAT

# Creating a match settles everything else.
_CHANGING = (
    "status",
    "version",
    "figures_version",
    "turn",
    "due_at",
    "bot_due_at",
    "finish_reason",
    "ended_by",
    "finished_at",
    "finish_order",
)
_BRIEF_WAIT = timedelta(seconds=0.1)

_INSERT = "INSERT INTO games_event (match_id, at, number, type, public, private, by_id, why)"
_ADD_EVENTS = {
    "sqlite": f"""
        {_INSERT} SELECT %(match)s, %(at)s,
            {", ".join(f"json_extract(value, '$[{index}]')" for index in range(6))}
        FROM json_each(%(events)s)
    """,
    "postgresql": f"""
        {_INSERT} SELECT %(match)s, %(at)s, (value->>0)::integer, value->>1,
            value->2, nullif(value->3, 'null'), (value->>4)::uuid, value->>5
        FROM jsonb_array_elements(%(events)s)
    """,
}
# The deadline and the names are compared too, since they can change with no event.
_SEATS = range(max(SEATS))
_MOVE_MATCH = f"""
    UPDATE games_match
    SET version = %(version)s, turn = %(turn)s, due_at = %(due_at)s, bot_due_at = %(bot_due_at)s
    WHERE id = %(match)s AND version = %(read_version)s AND due_at = %(read_due_at)s
    AND NOT EXISTS (
        SELECT 1 FROM players_player p
        WHERE p.id IN ({", ".join(f"%(player{n})s" for n in _SEATS)}) AND p.name <> CASE p.id
            {" ".join(f"WHEN %(player{n})s THEN %(name{n})s" for n in _SEATS)} END
    )
"""
_MOVE_DEAL = "UPDATE games_deal SET moves = %(moves)s WHERE id = %(deal)s"
MOVE_ON_POSTGRESQL = f"""
    WITH free AS (SELECT FROM games_match WHERE id = %(match)s FOR NO KEY UPDATE SKIP LOCKED),
    moved AS ({_MOVE_MATCH} AND EXISTS (SELECT FROM free) RETURNING id),
    dealt AS ({_MOVE_DEAL} AND EXISTS (SELECT FROM moved)),
    told AS ({_ADD_EVENTS["postgresql"]} WHERE EXISTS (SELECT FROM moved))
    SELECT pg_notify('{CHANNEL}', %(wake_up)s) FROM moved
"""


def save(record: MatchRecord) -> None:
    """Needs the match's lock. Every change is announced: with no new event there is none."""
    if not record.new_events:
        return
    database = current_database()
    if record.match._state.adding:
        record.match.save(force_insert=True)
    else:
        MATCH.update(database, record.match, _CHANGING)
    for row in record.changed:
        if row._state.adding:
            row.save()
        elif isinstance(row, Deal):
            DEAL.update(database, row)
        else:
            SEAT.update(database, row)
    database.first_row(_ADD_EVENTS[database.vendor], _event_values(database, record))
    wake(*record.topics)
    record.changed, record.new_events = [], []


def save_move(record: MatchRecord, read_due_at: datetime | None, news: str) -> bool:
    """A move within a deal, made with no lock.

    False if the match has changed since it was read, or if waiting would eat the next turn's time.
    """
    match, deal, database = record.match, record.deals[-1], current_database()
    moment = database.ops.adapt_datetimefield_value
    values = {
        **_event_values(database, record),
        "read_version": match.version - len(record.new_events),
        "read_due_at": moment(read_due_at),
        "version": match.version,
        "turn": match.turn,
        "due_at": moment(match.due_at),
        "bot_due_at": moment(match.bot_due_at),
        "deal": deal.pk,
        "moves": deal.moves,
    }
    for number, seat in zip(_SEATS, cycle(record.seats)):
        values[f"player{number}"] = seat.player_id and seat.player_id.hex
        values[f"name{number}"] = seat.player_id and seat.name
    if database.vendor == "postgresql":
        values["wake_up"] = wake_up_text(record.topics, news)
        return database.first_row(MOVE_ON_POSTGRESQL, values) is not None
    with transaction.atomic(), database.cursor() as cursor:
        if timezone.now() - record.now > _BRIEF_WAIT:
            return False
        if not cursor.execute(_MOVE_MATCH, values).rowcount:
            return False
        cursor.execute(_MOVE_DEAL, values)
        cursor.execute(_ADD_EVENTS["sqlite"], values)
        wake(*record.topics, news=news)
    return True


def _event_values(database: Any, record: MatchRecord) -> dict[str, Any]:
    events = [
        (e.number, e.type, e.public, e.private, e.by_id and e.by_id.hex, e.why)
        for e in record.new_events
    ]
    return {
        "match": record.match.pk.hex,
        "at": database.ops.adapt_datetimefield_value(record.now),
        "events": msgspec.json.encode(events).decode(),
    }


def add_many(records: list[MatchRecord]) -> None:
    """New sheets with no deals. Nobody can be waiting on them yet."""
    Match.objects.bulk_create(record.match for record in records)
    Seat.objects.bulk_create(seat for record in records for seat in record.seats)
    Event.objects.bulk_create(event for record in records for event in record.new_events)
