"""A thread that computes, as for a page, keeps the interpreter from a move at each of its steps.

So threads take short turns while such work is in hand. At other times that would only cost.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

SHORT_TURN_SECONDS = 0.0002
USUAL_TURN_SECONDS = sys.getswitchinterval()

_lock = threading.Lock()
_in_hand: set[int] = set()


@contextmanager
def short_turns() -> Iterator[None]:
    with _lock:
        _in_hand.add(threading.get_ident())
        sys.setswitchinterval(SHORT_TURN_SECONDS)
    try:
        yield
    finally:
        with _lock:
            _in_hand.remove(threading.get_ident())
            if not _in_hand:
                sys.setswitchinterval(USUAL_TURN_SECONDS)
