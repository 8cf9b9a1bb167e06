"""Who gets SQLite's write lock next."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from matador_site.backends.sqlite import turns

pytestmark = pytest.mark.any_database


def test_one_who_gives_way_goes_after_all_who_wait_though_it_came_first(tmp_path, monkeypatch):
    monkeypatch.setattr(turns, "RETRY_SECONDS", 0.1)  # so that it would win any race
    order = []

    def connect():
        return closing(sqlite3.connect(tmp_path / "data", timeout=0, isolation_level=None))

    def write(wait):
        with connect() as connection:
            wait(lambda: connection.execute("BEGIN IMMEDIATE"), tmp_path / "queue", 20)
            order.append(wait)

    with ThreadPoolExecutor(3) as pool, connect() as holder:
        holder.execute("BEGIN IMMEDIATE")
        for wait in (turns.take_last_turn, turns.take_turn, turns.take_turn):
            pool.submit(write, wait)
            time.sleep(0.13)
    assert order == [turns.take_turn, turns.take_turn, turns.take_last_turn]
