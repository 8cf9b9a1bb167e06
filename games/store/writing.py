"""Storing a change to a match, with its events and its wake-up.

Both ways of storing compare each row with how it was read, and write the columns that differ.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from functools import cache
from itertools import cycle
from typing import Any, NamedTuple
from uuid import UUID

import msgspec
from django.db import transaction

from conventions.bulk import NewRows
from conventions.prepared import AsyncDatabase, Statement, current_database, write_together
from conventions.wakeups import CHANNEL, wake, wake_statement, wake_up_text
from games.engine.rules import SEATS
from games.models import Event, Seat
from games.record import MatchRecord
from games.store.columns import DEAL, EVENT, MATCH, SEAT, Columns

_EVENT_NAMES = [name for name in EVENT.names if name != "id"]
_INSERT_EVENTS = f"INSERT INTO games_event ({', '.join(_EVENT_NAMES)}) SELECT"
_FROM_JSON = ", ".join(f"json_extract(value, '$.{name}')" for name in _EVENT_NAMES)
# Any number of events are one parameter: a JSON array of objects.
_ADD_EVENTS = {
    "sqlite": f"{_INSERT_EVENTS} {_FROM_JSON} FROM json_each(%(events)s)",
    "postgresql": f"""{_INSERT_EVENTS} {", ".join(_EVENT_NAMES)}
        FROM json_populate_recordset(NULL::games_event, %(events)s)""",
}

# The deadline, the hints and the names are compared too, since they can change with no event.
_SEATS = range(max(SEATS))
_IS_AS_READ = f"""
    version = %(read_version)s AND due_at = %(read_due_at)s AND hints = %(hints)s AND NOT EXISTS (
        SELECT 1 FROM players_player p
        WHERE p.id IN ({", ".join(f"%(player{n})s" for n in _SEATS)}) AND p.name <> CASE p.id
            {" ".join(f"WHEN %(player{n})s THEN %(name{n})s" for n in _SEATS)} END
    )
"""
_IS_LOGGED_IN = """EXISTS (
    SELECT 1 FROM players_token token JOIN players_account account ON account.id = token.account_id
    WHERE token.id = %(token)s AND account.player_id = %(mover)s
)"""


class Login(NamedTuple):
    token_id: int
    player_id: UUID


def save(record: MatchRecord) -> None:
    """Needs the match's lock."""
    database = current_database()
    statements: list[Statement] = []
    for columns, row in _rows(record):
        if row._state.adding:
            row.save(force_insert=True)
        elif names := columns.changes(row):
            values = columns.parameters(database, row, names)
            statements.append((columns.update_statement(names), values))
        columns.mark_stored(row)
    if record.new_events:
        statements.append((_ADD_EVENTS[database.vendor], {"events": _events(database, record)}))
        statements.append(wake_statement(record.topics))
    write_together(statements)
    record.new_events = []


def turn_to_write() -> AbstractContextManager[None]:
    """Round `save_move`, which then waits for nobody. SQLite has one writer at a time."""
    return transaction.atomic() if current_database().vendor == "sqlite" else nullcontext()


def save_move(
    record: MatchRecord, read_due_at: datetime | None, news: str, login: Login | None = None
) -> bool:
    """A move within a deal, made with no lock.

    False if it stored nothing: the match is locked or has changed since it was read, the move
    changed more than the match and its deal, or the `login` has ended.
    """
    database = current_database()
    if (move := _as_one_move(database, record, read_due_at, login)) is None:
        return False
    if database.vendor == "postgresql":
        return database.first_row(*move.on_postgresql(record, news)) is not None
    with transaction.atomic(savepoint=False), database.cursor() as cursor:
        cursor.execute(f"{MATCH.update_statement(move.of_match)} AND {move.condition}", move.values)
        if not cursor.rowcount:
            return False
        cursor.execute(DEAL.update_statement(move.of_deal), move.values)
        cursor.execute(_ADD_EVENTS["sqlite"], move.values)
        wake(*record.topics, news=news)
    return True


async def asave_move(
    database: AsyncDatabase,
    record: MatchRecord,
    read_due_at: datetime | None,
    news: str,
    login: Login,
) -> bool:
    """Does what `save_move` does, on the event loop."""
    if (move := _as_one_move(database, record, read_due_at, login)) is None:
        return False
    return await database.first_row(*move.on_postgresql(record, news)) is not None


class _Move(NamedTuple):
    """The columns that a move changed, and the condition on which it may be stored."""

    of_match: tuple[str, ...]
    of_deal: tuple[str, ...]
    condition: str
    values: dict[str, object]

    def on_postgresql(self, record: MatchRecord, news: str) -> Statement:
        sql = move_statement(self.of_match, self.of_deal, self.condition)
        return sql, {**self.values, "wake_up": wake_up_text(record.topics, news)}


def _as_one_move(
    database: Any, record: MatchRecord, read_due_at: datetime | None, login: Login | None
) -> _Move | None:
    match, deal = record.match, record.deals[-1]
    others = ((columns, row) for columns, row in _rows(record) if not (row is match or row is deal))
    if deal._state.adding or any(columns.changes(row) for columns, row in others):
        return None
    of_match, of_deal = MATCH.changes(match), DEAL.changes(deal)
    values = {
        **MATCH.parameters(database, match, of_match),
        **DEAL.parameters(database, deal, of_deal),
        "events": _events(database, record),
        "read_version": match.version - len(record.new_events),
        "hints": match.hints,
        "read_due_at": database.ops.adapt_datetimefield_value(read_due_at),
    }
    for number, seat in zip(_SEATS, cycle(record.seats)):
        values[f"player{number}"] = seat.player_id and seat.player_id.hex
        values[f"name{number}"] = seat.player_id and seat.stored_name
    condition = _IS_AS_READ
    if login:
        condition += f" AND {_IS_LOGGED_IN}"
        values.update(token=login.token_id, mover=login.player_id.hex)
    return _Move(of_match, of_deal, condition, values)


@cache
def move_statement(
    of_match: tuple[str, ...], of_deal: tuple[str, ...], condition: str = _IS_AS_READ
) -> str:
    """PostgreSQL's whole move, which gives a row if it was stored."""
    return f"""
        WITH free AS (
            SELECT FROM games_match WHERE id = %(games_match_id)s FOR NO KEY UPDATE SKIP LOCKED
        ), moved AS (
            {MATCH.update_statement(of_match)} AND {condition} AND EXISTS (SELECT FROM free)
            RETURNING id
        ), dealt AS ({DEAL.update_statement(of_deal)} AND EXISTS (SELECT FROM moved)),
        told AS ({_ADD_EVENTS["postgresql"]} WHERE EXISTS (SELECT FROM moved))
        SELECT pg_notify('{CHANNEL}', %(wake_up)s) FROM moved
    """


def parts_of(records: list[MatchRecord]) -> list[NewRows]:
    """Of new sheets with no deals, to be inserted after their matches. Nobody waits on them yet."""
    return [
        NewRows.of(Seat, [seat for record in records for seat in record.seats]),
        NewRows.of(Event, [event for record in records for event in record.new_events]),
    ]


def _rows(record: MatchRecord) -> Iterator[tuple[Columns[Any], Any]]:
    yield MATCH, record.match
    yield from ((SEAT, seat) for seat in record.seats)
    yield from ((DEAL, deal) for deal in record.deals)


def _events(database: Any, record: MatchRecord) -> str:
    events = [EVENT.as_object(database, event) for event in record.new_events]
    return msgspec.json.encode(events).decode()
