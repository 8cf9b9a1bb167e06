import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from matador_site.backends.sqlite.turns import retry, take_last_turn, take_turn

GIVING_WAY_SECONDS = 3  # then it queues like anyone else


class DatabaseWrapper(base.DatabaseWrapper):
    """Transactions take the write lock as they begin, so a read-then-write cannot go stale."""

    _reading = False
    gives_way = False

    @contextmanager
    def only_reading(self) -> Iterator[None]:
        """A transaction begun in here takes no lock, and sees one snapshot."""
        self._reading = True
        try:
            yield
        finally:
            self._reading = False

    def first_row(self, sql: str, values: Mapping[str, Any]) -> Any:
        """As on PostgreSQL. sqlite3 keeps statements prepared by itself."""
        with self.cursor() as cursor:
            cursor.execute(sql, values)
            return cursor.fetchone()

    def all_rows(self, sql: str, values: Mapping[str, Any]) -> list[Any]:
        with self.cursor() as cursor:
            cursor.execute(sql, values)
            return list(cursor.fetchall())

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        deadline = time.monotonic() + self._patience
        retry(lambda: connection.execute("PRAGMA journal_mode=WAL"), deadline)
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        if self._reading:
            self.cursor().execute("BEGIN")
            return
        if self.gives_way:
            with suppress(OperationalError):
                self._begin_writing(take_last_turn, GIVING_WAY_SECONDS)
                return
        self._begin_writing(take_turn, self._patience)

    def await_free_lock(self, seconds: float) -> None:
        with suppress(OperationalError):
            self.ensure_connection()
            self._begin_writing(take_last_turn, seconds)
            self.connection.execute("ROLLBACK")

    def _begin_writing(self, wait: Any, seconds: float) -> None:
        queue = Path(self.settings_dict["NAME"]).with_name("writers.lock")
        self.connection.execute("PRAGMA busy_timeout=0")
        try:
            with self.wrap_database_errors:
                wait(partial(self.connection.execute, "BEGIN IMMEDIATE"), queue, seconds)
        finally:
            self.connection.execute(f"PRAGMA busy_timeout={self._patience * 1000:.0f}")

    @property
    def _patience(self) -> float:
        return float(self.settings_dict["OPTIONS"]["timeout"])
