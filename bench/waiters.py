"""What 2,000 waiting clients cost, on a real two-worker server: python -m bench.waiters"""

import re
import resource
import socket
import statistics
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Any

import psycopg

from bench.scratch import scratch_url
from tests.support.play import start
from tests.support.server import Server
from tests.support.streams import next_match, streaming

WAITERS = 2000
MATCHES = 200
ROUNDS = 3
MOVES = 80


def main() -> None:
    ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(ceiling, 8192), ceiling))
    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_url() as url,
        Server(folder, url) as server,
    ):
        print(f"Database: {'PostgreSQL' if url else 'SQLite'}")
        players, idlers = server.people(2), server.people(2)
        idle = [start(*idlers) for _ in range(MATCHES)]
        _delays(players)  # warms up
        quiet, crowded, usage = [], [], []
        for _ in range(ROUNDS):
            quiet += _delays(players)
            usage.append(_usage(server, url))
            with ExitStack() as crowd:
                for number in range(WAITERS):
                    crowd.enter_context(_stream(server, idlers[number % 2], idle[number % MATCHES]))
                crowded += _delays(players)
                usage.append(_usage(server, url))
    alone, among = statistics.median(quiet), statistics.median(crowded)
    print(f"Move to opponent: {alone:.1f} ms alone, {among:.1f} ms among {WAITERS} waiters")
    print(f"Ratio: {among / alone:.2f}")
    # Only the first crowd shows the memory: later ones reuse it.
    (memory, threads, connections), (memory_then, threads_then, connections_then) = usage[:2]
    print(f"Memory: {(memory_then - memory) / WAITERS:.1f} KB a waiter")
    print(f"Threads: {threads} without, {threads_then} with")
    print(f"Database connections: {connections} without, {connections_then} with")


def _stream(server: Any, person: Any, match: dict[str, Any]) -> socket.socket:
    connection = socket.create_connection(("127.0.0.1", server.port))
    request = (
        f"GET /api/v1/matches/{match['id']}/events/?after=3 HTTP/1.1\r\nHost: localhost\r\n"
        f"Accept: text/event-stream\r\nAuthorization: Bearer {person.token}\r\n\r\n"
    )
    connection.sendall(request.encode())
    if not connection.recv(4096).startswith(b"HTTP/1.1 200"):
        raise RuntimeError("A waiter was refused.")
    return connection


def _delays(players: Sequence[Any]) -> list[float]:
    """Milliseconds from sending each move until the opponent's stream has it."""
    match, random, delays = start(*players, rules={"target": 1000}), Random(0), []
    with streaming(players[0], match) as first, streaming(players[1], match) as second:
        streams = [first, second]
        views = [next_match(stream) for stream in streams]
        for _ in range(MOVES):
            seat = views[0]["table"]["turn"]
            time.sleep(random.uniform(0, 0.025))  # or moves would keep step with SQLite's poll
            sent = time.perf_counter()
            players[seat].move(views[seat], views[seat]["table"]["legal_moves"][0])
            views[1 - seat] = next_match(streams[1 - seat])
            delays.append((time.perf_counter() - sent) * 1000)
            views[seat] = next_match(streams[seat])
    return delays


def _usage(server: Any, url: str) -> tuple[int, int, int]:
    """Resident kilobytes, threads and database connections, over all the service's processes."""
    folders = [Path(f"/proc/{pid}") for pid in server.processes()]
    status = "".join((folder / "status").read_text() for folder in folders)
    memory, threads = (
        sum(map(int, re.findall(rf"{name}:\s*(\d+)", status))) for name in ("VmRSS", "Threads")
    )
    if not url:
        files = [str(fd.resolve()) for folder in folders for fd in (folder / "fd").iterdir()]
        return memory, threads, sum(name.endswith("matador.sqlite3") for name in files)
    with psycopg.connect(url) as connection:
        others = connection.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database()"
        )
        return memory, threads, others.rowcount - 1


if __name__ == "__main__":
    main()
