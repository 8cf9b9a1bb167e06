"""The bots' strength in two-player matches: python -m bench.bots

Each seed is played twice on the same walls, with the seats swapped.
"""

import argparse
import math
import statistics
import time
from functools import partial
from itertools import pairwise
from multiprocessing import Pool
from typing import get_args

from bench.arena import play_match
from games.advice.options import has_choice
from games.bots.levels import LEVELS
from games.bots.turn import Turn
from games.engine.moves import Move
from games.engine.rules import Preset, Rules, preset_rules


def play_pair(rules: Rules, name: str, rival: str, seed: int) -> tuple[float, list[float]]:
    """The share of the two matches won, and the milliseconds of each move that offered a choice."""
    times = []

    def timed(turn: Turn) -> Move:
        start = time.process_time()
        move = LEVELS[name](turn)
        if has_choice(turn.view):
            times.append((time.process_time() - start) * 1000)
        return move

    first = play_match(rules, [timed, LEVELS[rival]], seed)
    second = play_match(rules, [LEVELS[rival], timed], seed)
    return ((first[0] > first[1]) + (second[1] > second[0])) / 2, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", help="each plays the one before it; all, by default")
    parser.add_argument("--pairs", type=int, default=500)
    parser.add_argument("--preset", choices=get_args(Preset), default="standard")
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    with Pool(options.processes) as pool:
        for rival, name in pairwise(options.levels or LEVELS):
            play = partial(play_pair, preset_rules(options.preset, 2), name, rival)
            results = pool.map(play, range(options.pairs), chunksize=1)
            shares = [share for share, _ in results]
            times = sorted(ms for _, pair in results for ms in pair)
            # Over pairs, since the two matches of one are not independent.
            margin = 1.96 * statistics.stdev(shares) / math.sqrt(len(shares))
            print(
                f"{name} beats {rival} in {statistics.mean(shares):.1%} ± {margin:.1%} "
                f"of {2 * len(shares)} matches; "
                f"a choice takes {statistics.median(times):.1f} ms (median), "
                f"{times[-1]:.0f} ms at most"
            )


if __name__ == "__main__":
    main()
