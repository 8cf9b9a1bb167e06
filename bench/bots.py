"""The bots' strength in standard two-player matches to 101: python -m bench.bots

Each seed is played twice on the same walls, with the seats swapped.
"""

import argparse
import math
import statistics
import time
from functools import partial
from multiprocessing import Pool

from bench.arena import Bot, play_match
from games.bots.levels import LEVELS
from games.bots.turn import Turn
from games.engine.moves import Move
from games.engine.rules import Rules


def random_legal(turn: Turn) -> Move:
    return turn.random.choice(turn.view.legal_moves)


BOTS: dict[str, Bot] = {**LEVELS, "random": random_legal}


def play_pair(name: str, rival: str, seed: int) -> tuple[float, list[float]]:
    """The share of the two matches won, and the milliseconds of each move that offered a choice."""
    times = []

    def timed(turn: Turn) -> Move:
        start = time.process_time()
        move = BOTS[name](turn)
        if len(turn.view.legal_moves) > 1:
            times.append((time.process_time() - start) * 1000)
        return move

    first = play_match(Rules(), [timed, BOTS[rival]], seed)
    second = play_match(Rules(), [BOTS[rival], timed], seed)
    return ((first[0] > first[1]) + (second[1] > second[0])) / 2, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pairs", type=int, default=200, help="for the expert; ten times as many for the rest"
    )
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    with Pool(options.processes) as pool:
        for name, rival, scale in [
            ("easy", "random", 10),
            ("steady", "random", 10),
            ("expert", "steady", 1),
        ]:
            play = partial(play_pair, name, rival)
            results = pool.map(play, range(options.pairs * scale), chunksize=scale)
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
