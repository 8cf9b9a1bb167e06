"""Moves a second against another checkout of Matador: python -m bench.against FOLDER

The two play at the same time, since a shared machine's speed varies more than they differ.
"""

import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from bench.scratch import megabytes
from bench.throughput import TABLES, Load, load_from
from tests.support.postgresql import Cluster, empty_database
from tests.support.server import Server

ROUNDS = 8
SECONDS = 20


def main(other: Path) -> None:
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster(durable=True))
        loads: list[Load] = []
        processes: list[list[int]] = []
        for checkout in (Path(__file__).parents[1], other.resolve()):
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            url = stack.enter_context(empty_database(cluster.url))
            server = stack.enter_context(Server(folder, url, PYTHONPATH=str(checkout)))
            people = [{"id": who.id, "token": who.token} for who in server.people(2 * TABLES)]
            loads.append(partial(load_from, "matador", server.port, SECONDS, json.dumps(people)))
            processes.append(list(server.processes()))
        with ThreadPoolExecutor() as pool:
            _warm_up, *rounds = (
                [*pool.map(lambda load: len(load()), loads)] for _ in range(1 + ROUNDS)
            )
        totals = [sum(each[side] for each in rounds) for side in (0, 1)]
        for name, total, own in zip(("this", "the other"), totals, processes, strict=True):
            print(f"{name:10} {total / ROUNDS / SECONDS:5.0f} a second {megabytes(own):5.0f} MB")
        ratios = [each[0] / each[1] for each in rounds]
        print(
            f"ratio {totals[0] / totals[1]:.3f} (by round, {min(ratios):.2f} to {max(ratios):.2f})"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
