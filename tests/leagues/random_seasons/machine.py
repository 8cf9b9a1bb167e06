"""The state machine: Hypothesis chooses the steps of one season, and each is checked."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import time_machine
from django.core.cache import cache
from django.db import transaction
from hypothesis import Phase, assume, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.leagues.random_seasons import invariants, people_steps, season_steps  # noqa: F401
from tests.leagues.random_seasons.onward import steps_onward
from tests.leagues.random_seasons.registry import STEPS
from tests.leagues.random_seasons.shapes import features
from tests.leagues.random_seasons.world import World

MOST_STEPS_TO_THE_END = 150
MOST_TRIES = 3  # in one season, of a step that the run has not reached


class RandomSeason(RuleBasedStateMachine):
    """Whatever a season stores is rolled back at its end.

    `reached` counts the steps and shapes of the whole run. It grows only when a season has ended
    well, so Hypothesis gets the same season when it plays a failure again.
    """

    def __init__(self, club, shape, number, reached):
        super().__init__()
        self.club, self.shape, self.number, self.reached = club, shape, number, reached
        self.world, self.stack, self.is_sound = None, ExitStack(), False
        self.taken, self.tried, self.had_a_way_onward = Counter(), Counter(), None

    @initialize(luck=st.integers(0, 99))
    def begin(self, luck):
        assume(luck)  # Hypothesis begins with the simplest example, which repeats one step
        self.create_season(luck)

    def create_season(self, luck):
        cache.clear()
        self.stack.enter_context(transaction.atomic())
        self.stack.callback(transaction.set_rollback, True)
        clock = self.stack.enter_context(time_machine.travel("2027-03-20 18:00Z", tick=False))
        same_ids = SimpleNamespace(urandom=Random(self.number).randbytes)
        self.stack.enter_context(patch("uuid.os", same_ids))
        self.world = world = World(self.club, clock, self.shape, Random(self.number * 100 + luck))
        world.look()
        assert self.take(season_steps.create(world))
        self.is_sound = True

    @rule(data=st.data())
    def somebody_does_something(self, data):
        """It is often followed by steps toward the end, so that late stages are reached too."""
        self.is_sound = False
        names = [name for name in self.possible(STEPS) for _ in range(STEPS[name].weight)]
        self.wander(data.draw(st.sampled_from(names)), may_spoil=True)
        self.catch_up()
        while self.world.dice.random() < 0.5 and self.go_onward():
            self.catch_up()
        self.is_sound = True

    def possible(self, names):
        return [name for name in names if STEPS[name].targets(self.world)]

    def wander(self, name, may_spoil=False):
        """Takes a step of that name. Where no step toward the end is taken, one is first tried."""
        world, (targets, make, _) = self.world, STEPS[name]
        if world.view is not self.had_a_way_onward:
            invariants.there_is_a_way_onward(world)
            self.had_a_way_onward = world.view
        step = make(world, *world.dice.choice(targets(world)))
        self.take(self.spoiled(step) if may_spoil and world.dice.random() < 0.08 else step)

    def take(self, step):
        """Takes a step, and checks all but the way onward. Says whether it was accepted."""
        world = self.world
        world.take(step)
        invariants.a_refused_step_changes_nothing(world)
        for check in () if world.refused else invariants.AFTER_A_CHANGE:
            check(world)
        self.taken["refusal" if world.refused else step.name] += 1
        return not world.refused

    def catch_up(self):
        """Tries one step that the run has not reached, since some are possible only briefly."""
        missing = (name for name in STEPS if not self.taken[name] + self.reached[name])
        if names := self.possible(name for name in missing if self.tried[name] < MOST_TRIES):
            name = min(names, key=lambda name: len(STEPS[name].targets(self.world)))
            self.tried[name] += 1
            self.wander(name)

    def go_onward(self):
        """Takes a step toward the end. Says whether there was any left to take."""
        steps = steps_onward(self.world)
        assert not steps or any(map(self.take, steps)), "The season is stuck."
        return bool(steps)

    def spoiled(self, step):
        """Returns the step with a stale version, or from a stranger, so that it must be refused."""
        world = self.world
        if step.service or step.author != world.organiser or step.name.startswith("sign"):
            return step
        method, path, *body = step.request
        if body and "version" in body[0]:
            stale = {**body[0], "version": body[0]["version"] + 5}
            return replace(step, request=(method, path, stale), must_be="4")
        return replace(step, author=world.new_account(), must_be="403 permission_denied")

    def teardown(self):
        with self.stack:
            try:
                if self.is_sound:
                    self.is_sound = False
                    self.play_to_the_end()
                    self.is_sound = True
            finally:
                if self.world and not self.is_sound:
                    print(f"Season {self.number}, {self.shape}:")
                    print(self.world.in_words("\n".join(self.world.log)))

    def play_to_the_end(self):
        for _ in range(MOST_STEPS_TO_THE_END):
            if not self.go_onward():
                break
            self.catch_up()
        else:
            raise AssertionError("The season never ends.")
        for player in filter(self.world.can_log_in, self.world.tokens):
            self.world.client.token = self.world.tokens[player]
            assert all(self.world.client.notices("text"))
        self.reached.update([self.shape, *features(self.shape)])
        self.reached.update(self.taken)


def play_season(club, shape, number, steps, reached):
    """The same `number` gives the same season. Nothing is shrunk, since each try takes seconds."""

    @seed(number)
    def machine():
        return RandomSeason(club, shape, number, reached)

    once = settings(max_examples=1, stateful_step_count=steps, phases=[Phase.generate])
    run_state_machine_as_test(machine, settings=once)
