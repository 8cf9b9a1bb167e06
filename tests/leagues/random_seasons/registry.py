"""The list of steps, from which the machine chooses."""

from collections import namedtuple

KindOfStep = namedtuple("KindOfStep", "targets make weight")
STEPS = {}


def step(targets, weight=3):
    """Lists a function that makes a Step for one target.

    `targets` takes the world, and returns all that the step could be about now. A step that is
    nearly always possible has a low `weight`, or it would crowd the others out.
    """

    def register(make):
        STEPS[make.__name__] = KindOfStep(targets, make, weight)
        return make

    return register


def always(world):
    return [()]


def open_leagues(world):
    return [league for league in world.view.leagues.values() if league.is_open]


def leagues(wanted):
    """Returns the targets of a step that is about any open league of which `wanted` is true."""
    return lambda world: [(league,) for league in open_leagues(world) if wanted(league)]
