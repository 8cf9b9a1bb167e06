"""Getting the bots' process ready. No other process loads numpy for play."""

import os

from games.advice.effort import GLANCE
from games.advice.options import advise
from games.engine.deal import Position
from games.engine.rules import Rules
from games.engine.tiles import whole_set
from games.engine.view import view

# Each library that numpy may multiply with reads one of these, once, when it is loaded.
THREAD_COUNTS = (
    "OPENBLAS_NUM_THREADS",
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def prepare_to_think() -> None:
    """Keeps thinking to one core, and loads the network so that no player waits for that."""
    os.environ.update(dict.fromkeys(THREAD_COUNTS, "1"))
    position = Position.dealt(Rules(), 2, whole_set(Rules().tile_set))
    advise(view(position, position.turn), [0, 0], GLANCE)
