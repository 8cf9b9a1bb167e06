"""Moves a second against boardgame.io, on one durable PostgreSQL, in alternation: make bench"""

import json
import re
import socket
import statistics
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path

from tests.support.postgresql import Cluster, empty_database, free_port
from tests.support.server import Server, eventually

PEER = Path(__file__).parent / "peer"
ROUNDS = 3
SECONDS = 5


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Cluster(durable=True) as cluster,
        empty_database(cluster.url) as peer_url,
        Server(folder, cluster.url) as server,
    ):
        port = free_port()
        peer = subprocess.Popen(["node", PEER / "server.js", str(port), peer_url], stdout=subprocess.DEVNULL)
        try:
            eventually(lambda: _is_listening(port))
            players = json.dumps([{"id": p.id, "token": p.token} for p in server.people(2)])
            loads = {"Matador": ["matador", server.port, SECONDS, players], "boardgame.io": ["peer", port, SECONDS]}
            rounds = [{name: _load(load) for name, load in loads.items()} for _ in range(ROUNDS + 1)]
            memory = {"Matador": _megabytes(server.processes()), "boardgame.io": _megabytes([peer.pid])}
        finally:
            peer.terminate()
            peer.wait()
    rates = []
    for name in loads:
        delays = [delay for measured in rounds[1:] for delay in measured[name]]  # the first warms up
        rates.append(len(delays) / ROUNDS / SECONDS)
        print(
            f"{name:13} {rates[-1]:4.0f} moves a second; the opponent knows in {statistics.median(delays):.0f} ms "
            f"(median), {statistics.quantiles(delays, n=100)[-1]:.0f} ms (99%); {memory[name]:.0f} MB"
        )
    print(f"Ratio: {rates[0] / rates[1]:.2f}")


def _load(arguments: list[object]) -> list[float]:
    delays: list[float] = json.loads(subprocess.check_output(["node", PEER / "load.js", *map(str, arguments)]))
    return delays


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _megabytes(pids: Iterable[int]) -> float:
    """Proportional set size, which counts once the pages that forked workers share."""
    maps = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(map(int, re.findall(r"^Pss:\s*(\d+)", maps, re.MULTILINE))) / 1024


if __name__ == "__main__":
    main()
