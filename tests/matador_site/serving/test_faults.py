"""No acknowledged move is lost or doubled, whatever happens to the service."""

import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest

from tests.support.people import at, refusal
from tests.support.play import WALL, as_body, start
from tests.support.server import Server, eventually


def persist(person, *request):
    def attempt():
        try:
            answer = person.send(*request)
        except httpx.TransportError:
            return None
        return answer.status_code != 503 and answer.raise_for_status().json()

    return eventually(attempt, seconds=60)


def test_sigkill_under_load(tmp_path, database_url):
    with Server(tmp_path, database_url) as server, ThreadPoolExecutor(4) as pool:
        people, acknowledged, enough = server.people(2), [], []

        def play(match):
            made = []
            while not enough and match["table"]:
                mover = people[match["table"]["turn"]]
                move = persist(mover, "GET", at(match))["table"]["legal_moves"][0]
                made.append((match["version"] + 1, move.get("tile")))
                match = persist(
                    mover, "POST", at(match, "moves"), {"version": match["version"], **move}
                )
                acknowledged.append(move)
            return match, made

        tables = [pool.submit(play, start(*people, rules={"target": 1000})) for _ in range(4)]
        try:
            eventually(lambda: len(acknowledged) > 40)
            server.kill()
            server.start()
            so_far = len(acknowledged)
            eventually(lambda: len(acknowledged) > so_far + 40)
        finally:
            enough.append(True)
        for match, made in (table.result() for table in tables):
            events = people[0].events(match)
            assert [
                (e["number"], e.get("tile")) for e in events if e["type"] in ("played", "drew")
            ] == made
        assert server.command("verify").returncode == 0


@pytest.mark.any_database
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux")
def test_a_locked_sqlite_file_and_then_a_full_disk(tmp_path):
    with Server(tmp_path) as server:
        anna, boris = server.people(2)
        match = start(anna, boris, walls=[WALL])
        move = "POST", at(match, "moves"), {"version": 3, **as_body("6-6 right 6")}

        def assert_refused_for_now():
            answer = anna.send(*move)
            assert (refusal(answer), answer.headers["Retry-After"]) == (
                "503 database_unavailable",
                "2",
            )

        with closing(
            sqlite3.connect(tmp_path / "data/matador.sqlite3", isolation_level=None)
        ) as other:
            other.execute("BEGIN IMMEDIATE")
            assert_refused_for_now()
            assert anna.see(match)["version"] == 3

        # A limit on file size fails every write as a full disk does, and needs no disk of its own.
        for pid in (pids := server.processes()):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert_refused_for_now()
        time.sleep(0.5)
        for pid in pids:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert [persist(anna, *move)["version"] for _ in range(2)] == [4, 4]
