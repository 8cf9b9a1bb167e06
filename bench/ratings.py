"""Leaderboard pages and full replays, as the history grows tenfold: python -m bench.ratings"""

import multiprocessing
from importlib import import_module

from bench.scratch import scratch_django, set_up_django

SIZES = [(1_000, 10_000), (10_000, 100_000)]


def main() -> None:
    with scratch_django():
        measure = import_module("bench.ratings_measures")  # needs Django set up
        first_page = None
        for players, matches in SIZES:
            measure.fill_to(players, matches)
            print(f"\n{players:,} players, {matches:,} matches")
            # In a process of its own, whose peak memory is the replay's alone.
            with multiprocessing.get_context("spawn").Pool(1, set_up_django) as pool:
                replay, bare, memory, longest = pool.apply(measure.replay)
            print(
                f"  replay {replay:.1f} s, openskill alone {bare:.1f} s: {replay / bare:.1f} times"
            )
            print(f"  peak memory {memory:.0f} MB, longest step {longest * 1000:.0f} ms")
            pages = measure.board_pages()
            first_page = first_page or pages["first page"]
            for name, ms in pages.items():
                print(
                    f"  {name:18} {ms:6.1f} ms  {ms / first_page:5.2f} times the small first page"
                )


if __name__ == "__main__":
    main()
