"""How hard to think. It is a count and never a time, so a busy service gives the same advice."""

from typing import NamedTuple


class Effort(NamedTuple):
    # These are for the network.
    guesses: int  # at the hidden tiles; with none, the network's first opinion stands
    turns: int  # that each seat takes in a guess, after the play in question
    plays: int  # the most that are searched
    margin: float  # A play that looks this far behind the best is not searched.
    # This is for the rules and tables that the network does not know.
    playouts: int


GLANCE = Effort(guesses=0, turns=0, plays=1, margin=0, playouts=300)
USUAL = Effort(guesses=1024, turns=3, plays=4, margin=0.04, playouts=3000)
DEEP = Effort(guesses=4096, turns=5, plays=4, margin=0.06, playouts=12_000)
