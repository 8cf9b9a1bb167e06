import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

RETRY_SECONDS = 0.001


class DatabaseWrapper(base.DatabaseWrapper):
    """Transactions take the write lock as they begin, so a read-then-write cannot go stale."""

    _reading = False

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

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        _when_free(lambda: connection.execute("PRAGMA journal_mode=WAL"), self._patience)
        return connection

    def _start_transaction_under_autocommit(self) -> None:
        if self._reading:
            self.cursor().execute("BEGIN")
            return
        self._begin_writing(self._patience)

    def await_free_lock(self, seconds: float) -> None:
        with suppress(OperationalError):
            self.ensure_connection()
            self._begin_writing(seconds)
            self.connection.execute("ROLLBACK")

    def _begin_writing(self, seconds: float) -> None:
        # SQLite's own wait backs off to 100 ms, and so loses every race with a busy process.
        self.connection.execute("PRAGMA busy_timeout=0")
        try:
            with self.wrap_database_errors:
                _when_free(lambda: self.connection.execute("BEGIN IMMEDIATE"), seconds)
        finally:
            self.connection.execute(f"PRAGMA busy_timeout={self._patience * 1000:.0f}")

    @property
    def _patience(self) -> float:
        return float(self.settings_dict["OPTIONS"]["timeout"])


def _when_free(attempt: Callable[[], object], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while True:
        try:
            attempt()
            return
        except sqlite3.OperationalError as error:
            busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
            if not busy or time.monotonic() > deadline:
                raise
        time.sleep(RETRY_SECONDS)
