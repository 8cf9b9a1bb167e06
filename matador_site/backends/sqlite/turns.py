"""Waiting for SQLite's one write lock, with those who cannot wait going first.

They hold a shared lock on a file while they wait, which the patient ones in any process can see.
"""

import fcntl
import sqlite3
import threading
import time
from collections.abc import Callable
from pathlib import Path

RETRY_SECONDS = 0.001  # SQLite's own wait backs off to 100 ms, and so loses every race
PATIENT_RETRY_SECONDS = 0.005

# One thread asks at a time. A crowd would take the interpreter from the lock's holder.
_asking = threading.Lock()

Attempt = Callable[[], object]


def retry(attempt: Attempt, deadline: float) -> None:
    while not _succeeds(attempt):
        if time.monotonic() > deadline:
            attempt()
            return
        time.sleep(RETRY_SECONDS)


def take_turn(attempt: Attempt, queue: Path, seconds: float) -> None:
    if _succeeds(attempt):
        return
    deadline = time.monotonic() + seconds
    with queue.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_SH)
        is_asking = _asking.acquire(timeout=seconds)
        try:
            retry(attempt, deadline)
        finally:
            if is_asking:
                _asking.release()


def take_last_turn(attempt: Attempt, queue: Path, seconds: float) -> None:
    """It gives way for that long, and then tries once more."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if not _is_anyone_waiting(queue) and _succeeds(attempt):
            return
        time.sleep(PATIENT_RETRY_SECONDS)
    attempt()


def _is_anyone_waiting(queue: Path) -> bool:
    with queue.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def _succeeds(attempt: Attempt) -> bool:
    try:
        attempt()
    except sqlite3.OperationalError as error:
        if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise
        return False
    return True
