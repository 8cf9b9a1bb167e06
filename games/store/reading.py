"""A match is read in one statement, and so needs no transaction to be whole."""

from collections.abc import Sequence
from functools import cache
from itertools import starmap
from operator import attrgetter
from typing import Any
from uuid import UUID

import msgspec
from django.db import DEFAULT_DB_ALIAS

from conventions.prepared import AsyncDatabase, current_database
from games.models import Event, Seat
from games.record import MatchRecord
from games.refusals import NoSuchMatch
from games.store.columns import DEAL, EVENT, MATCH, SEAT
from players.models import Player

LAST_NUMBER = 2**31 - 1

_READ = """
    SELECT {array}(
        {match},
        {json}((SELECT {list}({array}({seat}, player.name, player.deleted)) FROM games_seat seat
            LEFT JOIN players_player player ON player.id = seat.player_id
            WHERE seat.match_id = game.id)),
        {json}((SELECT {list}({deal}) FROM games_deal deal WHERE deal.match_id = game.id)),
        {json}(({events}))
    ){as_text} FROM games_match game WHERE game.id = %(match)s
"""
_EVENTS = (
    "SELECT {list}({event}) FROM games_event event WHERE match_id = game.id AND number > %(after)s"
)
_WORDS = {
    "sqlite": {"array": "json_array", "list": "json_group_array", "json": "json", "as_text": ""},
    "postgresql": {
        "array": "json_build_array",
        "list": "json_agg",
        "json": "",
        "as_text": "::text",
    },
}
# NO KEY, or rating this match (a foreign key to it) could deadlock with changing it.
_LOCK = "SELECT 1 FROM games_match WHERE id = %(match)s FOR NO KEY UPDATE"

_SEATS = list[tuple[SEAT.type, str | None, bool | None]]  # type: ignore[name-defined]
_WHOLE = tuple[MATCH.type, _SEATS, list[DEAL.type] | None, list[EVENT.type] | None]  # type: ignore[name-defined]
_decode = msgspec.json.Decoder(_WHOLE, strict=False).decode  # SQLite's booleans are numbers
_OF_PLAYER = ("id", "name", "deleted")
_BY_NUMBER = attrgetter("number")


@cache
def read_statement(vendor: str, with_events: bool) -> str:
    words = _WORDS[vendor]
    events = _EVENTS.format(event=EVENT.as_json("event", vendor), **words)
    return _READ.format(
        match=MATCH.as_json("game", vendor),
        seat=SEAT.as_json("seat", vendor),
        deal=DEAL.as_json("deal", vendor),
        events=events if with_events else "NULL",
        **words,
    )


def load(match_id: UUID) -> MatchRecord:
    return _read({"match": match_id.hex})[0]


async def aload(database: AsyncDatabase, match_id: UUID) -> MatchRecord:
    statement = read_statement("postgresql", False)
    return _build(await database.first_row(statement, {"match": match_id.hex}))[0]


def load_with_events(match_id: UUID, after: int) -> tuple[MatchRecord, list[Event]]:
    return _read({"match": match_id.hex, "after": min(after, LAST_NUMBER)})


def _read(values: dict[str, object]) -> tuple[MatchRecord, list[Event]]:
    database = current_database()
    return _build(database.first_row(read_statement(database.vendor, "after" in values), values))


def _build(found: tuple[str] | None) -> tuple[MatchRecord, list[Event]]:
    if found is None:
        raise NoSuchMatch
    match, seats, deals, events = _decode(found[0])
    record = MatchRecord(
        MATCH.build(match),
        sorted(starmap(_seat, seats), key=_BY_NUMBER),
        sorted(map(DEAL.build, deals or ()), key=_BY_NUMBER),
    )
    return record, sorted(map(EVENT.build, events or ()), key=_BY_NUMBER)


def _seat(values: Sequence[Any], name: str | None, deleted: bool | None) -> Seat:
    seat = SEAT.build(values)
    if seat.player_id:
        seat.player = Player.from_db(DEFAULT_DB_ALIAS, _OF_PLAYER, (seat.player_id, name, deleted))
    return seat


def lock(match_id: UUID) -> MatchRecord:
    # Read apart: after waiting for a lock, PostgreSQL refreshes only the locked row.
    _take_lock(_LOCK, match_id)
    return load(match_id)


def lock_if_free(match_id: UUID) -> MatchRecord | None:
    return load(match_id) if _take_lock(f"{_LOCK} SKIP LOCKED", match_id) else None


def _take_lock(statement: str, match_id: UUID) -> bool:
    database = current_database()
    # On SQLite the transaction has held the only lock since it began.
    return database.vendor == "sqlite" or bool(
        database.first_row(statement, {"match": match_id.hex})
    )
