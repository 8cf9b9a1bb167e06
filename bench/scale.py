"""Costs with 100,000 players and 1,000,000 matches, and with a hundredth: python -m bench.scale

It starts a PostgreSQL of its own, and takes about a quarter of an hour to fill it.
"""

import multiprocessing
import os
import statistics
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from importlib import import_module

from django.core.management import call_command

from bench.scale_site import Site
from bench.scratch import set_up_django
from tests.support.postgresql import Cluster, empty_database
from tests.support.server import Server

SIZES = [(1_000, 10_000), (100_000, 1_000_000)]
TIMES = 101
CROWD = 24
OTHER_BOARDS = [
    *("by=wins", "by=win_rate", "period=2024-W10", "period=2024-03", "period=2024"),
    *(f"period=2024&by={by}" for by in ("wins", "win_rate", "points", "rating_gain")),
]


def main() -> None:
    with Cluster() as cluster, empty_database(cluster.url) as small_url:
        for url, size in zip([small_url, cluster.url], SIZES, strict=True):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                pool.apply(fill, (url, *size))
        compare(small_url, cluster.url)


def fill(url: str, players: int, matches: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MATADOR_DATA_DIR=folder, DATABASE_URL=url)
        set_up_django()
        call_command("migrate", verbosity=0)
        import_module("bench.fill").fill_whole_site(players, matches)


def compare(small_url: str, large_url: str) -> None:
    with ExitStack() as stack:
        folders = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in SIZES)
        small, large = (
            Site(stack.enter_context(Server(folder, url)))
            for folder, url in zip(folders, [small_url, large_url], strict=True)
        )
        print(f"{'median ms':32} {'small':>6} {'large':>6} ratio")
        for name in small.costs:
            pairs = [(small.costs[name](), large.costs[name]()) for _ in range(TIMES)]
            before, after = map(statistics.median, zip(*pairs, strict=True))
            print(f"{name:32} {before:6.1f} {after:6.1f} {after / before:5.2f}")
        print("on the large site, against its default board")
        for query in OTHER_BOARDS:
            paths = "/leaderboard/", f"/leaderboard/?{query}"
            pairs = [(large.read(paths[0]), large.read(paths[1])) for _ in range(TIMES // 5)]
            default, other = map(statistics.median, zip(*pairs, strict=True))
            print(f"{query:32} {default:6.1f} {other:6.1f} {other / default:5.2f}")
        _play_among_boards(large)


def _play_among_boards(site: Site) -> None:
    enough = threading.Event()

    def statuses(number: int) -> Iterator[int]:
        visitor, query = site.server.visitor(), OTHER_BOARDS[number % len(OTHER_BOARDS)]
        while not enough.is_set():
            yield visitor.send("GET", f"/leaderboard/?{query}").status_code

    quiet = [site.move() for _ in range(1000)]
    with ThreadPoolExecutor(CROWD) as pool:
        answered: Iterator[list[int]] = pool.map(list, map(statuses, range(CROWD)))
        busy = [site.move() for _ in range(1000)]
        enough.set()
        counts = Counter(status for answers in answered for status in answers)
    for name, times in [("alone", quiet), (f"among {CROWD} readers of slow boards", busy)]:
        print(f"a move {name}: median {statistics.median(times):.1f} ms, at most {max(times):.0f}")
    print(f"their answers, by status: {dict(counts)}")


if __name__ == "__main__":
    main()
