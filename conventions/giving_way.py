"""SQLite has one writer at a time, so whatever can wait keeps out of the writers' way."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from conventions.prepared import current_database

LONGEST_WAIT_SECONDS = 2
LONGEST_PAUSE_SECONDS = 0.3


@contextmanager
def giving_way() -> Iterator[None]:
    """A transaction in here begins only once no other is waiting to."""
    database = current_database()
    before, database.gives_way = getattr(database, "gives_way", False), True
    try:
        yield
    finally:
        database.gives_way = before


def let_writer_finish() -> None:
    """Before slow work, which would take the processor from a writer that players wait for."""
    if (database := current_database()).vendor == "sqlite":
        database.await_free_lock(LONGEST_WAIT_SECONDS)


def let_others_write(quiet_seconds: float) -> None:
    """Between the transactions of a long job: until others have stopped writing.

    It is for writes outside a transaction, whose waiting cannot be seen.
    """
    if (database := current_database()).vendor != "sqlite":
        return
    end, before = time.monotonic() + LONGEST_PAUSE_SECONDS, None
    while (
        now := database.first_row("PRAGMA data_version", {})
    ) != before and time.monotonic() < end:
        before = now
        time.sleep(quiet_seconds)
