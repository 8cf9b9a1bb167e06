"""Hearing wake-ups: by LISTEN on PostgreSQL, and by polling on SQLite."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from contextlib import closing
from time import monotonic
from typing import Any

import psycopg
from psycopg.pq import ConnStatus
from psycopg.pq.abc import PGconn

from conventions.models import WakeUp
from conventions.wakeups import CHANNEL, EVERYTHING
from matador_site.serving.databases import direct_connection
from matador_site.serving.timeouts import wait_at_most

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.025
BUSY_POLL_SECONDS = 0.004  # while one wake-up follows another within BUSY_SECONDS
BUSY_SECONDS = 0.25
PING_SECONDS = 10
RECONNECT_SECONDS = 0.5

Hear = Callable[[str], None]


async def listen(hear: Hear) -> None:
    """For ever. After any break it hears "everything", to make up for what it missed."""
    source = _poll if direct_connection().vendor == "sqlite" else _subscribe
    complained = False

    def heard(message: str) -> None:
        nonlocal complained
        complained = False
        hear(message)

    while True:
        try:
            await source(heard)
        except (psycopg.Error, sqlite3.Error, TimeoutError) as error:
            if not complained:
                logger.warning("Not hearing wake-ups: %s", " ".join(str(error).split()))
            complained = True
        await asyncio.sleep(RECONNECT_SECONDS)


async def _subscribe(hear: Hear) -> None:
    options: Any = {**direct_connection().get_connection_params(), "cursor_factory": None}
    async with await psycopg.AsyncConnection.connect(**options, autocommit=True) as connection:
        connection.add_notify_handler(lambda notice: hear(notice.payload))  # during a query
        await connection.execute(f"LISTEN {CHANNEL}")
        hear(EVERYTHING)
        while True:
            await _hear_until_ping(connection.pgconn, hear)
            # Without a ping, a connection that the network has dropped would look like a quiet one.
            await asyncio.wait_for(connection.execute("SELECT 1"), PING_SECONDS)


async def _hear_until_ping(link: PGconn, hear: Hear) -> None:
    """Not by `notifies()`, which sets up its wait anew for every wake-up."""
    loop, socket, ended = asyncio.get_running_loop(), link.socket, asyncio.Event()

    def read() -> None:
        try:
            link.consume_input()
        except psycopg.Error:  # the ping then fails, and says why
            loop.remove_reader(socket)
            ended.set()
        while notice := link.notifies():
            hear(notice.extra.decode())

    loop.add_reader(socket, read)
    try:
        await wait_at_most(PING_SECONDS, ended)
    finally:
        if link.status == ConnStatus.OK:  # or its number may be another socket's by now
            loop.remove_reader(socket)


async def _poll(hear: Hear) -> None:
    table, path = WakeUp._meta.db_table, direct_connection().settings_dict["NAME"]
    # On the event loop: in WAL mode a read never waits, and this one takes microseconds.
    with closing(sqlite3.connect(path, timeout=0)) as connection:
        (last,) = connection.execute(f"SELECT coalesce(max(id), 0) FROM {table}").fetchone()
        hear(EVERYTHING)
        busy_until = 0.0
        while True:
            await asyncio.sleep(BUSY_POLL_SECONDS if monotonic() < busy_until else POLL_SECONDS)
            query = f"SELECT id, topics FROM {table} WHERE id > ? ORDER BY id"
            for number, topics in connection.execute(query, [last]).fetchall():
                hear(topics if number == last + 1 else EVERYTHING)
                last, busy_until = number, monotonic() + BUSY_SECONDS
