"""Whole seasons at random. `machine.py` plays them, and `invariants.py` says what must hold."""

import os
from collections import Counter
from itertools import cycle, islice

import pytest

from tests.leagues.random_seasons.machine import play_season
from tests.leagues.random_seasons.registry import STEPS
from tests.leagues.random_seasons.shapes import (
    ENTRIES,
    FEATURES,
    FIXTURES,
    FORMATS,
    PLANS,
    SHAPES,
    fewest_with_all_features,
    in_varied_order,
)

ALL_STEPS = [*STEPS, "create", "fill", "add_evening", "refusal"]
STEPS_A_SEASON = 10  # chosen freely; several times as many more take it to its end
SPARE_SEASONS = 6


def play(club, first, seasons):
    """Returns a count of the steps that were accepted, and of the shapes that were played out.

    Any change to the service may change the seasons, so a few more are played if a step is missing.
    """
    reached = Counter()
    for count, shape in enumerate(islice(cycle(in_varied_order(first)), seasons + SPARE_SEASONS)):
        if count < seasons or not all(reached[step] for step in ALL_STEPS):
            play_season(club, shape, first + count, STEPS_A_SEASON, reached)
    return reached


def test_a_few_seasons_reach_every_step_and_every_kind_of_league(club):
    reached = play(club, first=1, seasons=5)
    wanted = [*ALL_STEPS, *FORMATS, *ENTRIES, *FIXTURES, *PLANS]
    assert [one for one in wanted if not reached[one]] == []


@pytest.mark.long
@pytest.mark.any_database  # the short run takes every step on both
@pytest.mark.timeout(0)
def test_many_seasons_bring_each_two_features_together(club):
    first = int(os.environ.get("MATADOR_TEST_SEED", 100))
    seasons = max(int(os.environ.get("MATADOR_TEST_SEASONS", 0)), fewest_with_all_features(first))
    reached = play(club, first, seasons)
    wanted = {*ALL_STEPS, *FEATURES}
    wanted.update(SHAPES if seasons >= len(SHAPES) else ())
    assert [one for one in wanted if not reached[one]] == []
