"""Loading and storing a match. Its SQL is written by hand, for the sake of a move's speed."""

from games.store.reading import aload, load, load_with_events, lock, lock_if_free
from games.store.recent import Kept, recall, remember
from games.store.writing import Login, asave_move, parts_of, save, save_move, turn_to_write

__all__ = [
    "Kept",
    "Login",
    "aload",
    "asave_move",
    "load",
    "load_with_events",
    "lock",
    "lock_if_free",
    "parts_of",
    "recall",
    "remember",
    "save",
    "save_move",
    "turn_to_write",
]
