"""Loading and storing a match. Its SQL is written by hand, for the sake of a move's speed."""

from games.store.reading import load, load_many, load_with_events, lock, lock_if_free
from games.store.recent import recall, remember
from games.store.writing import add_many, save, save_move

__all__ = [
    "add_many",
    "load",
    "load_many",
    "load_with_events",
    "lock",
    "lock_if_free",
    "recall",
    "remember",
    "save",
    "save_move",
]
