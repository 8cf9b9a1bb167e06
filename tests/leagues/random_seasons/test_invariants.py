"""Each invariant can fail: a step that does the damage on purpose is caught, and by that one."""

from collections import Counter
from contextlib import contextmanager

import pytest
from django.db.models import F

from conventions.refusals import Invalid
from leagues.models import Adjustment, Entry, League, Submission
from notices.models import Notice
from players.models import Player
from tests.leagues.random_seasons import entry_steps, invariants
from tests.leagues.random_seasons.machine import RandomSeason
from tests.leagues.random_seasons.shapes import Shape
from tests.leagues.random_seasons.world import Step

pytestmark = pytest.mark.any_database


@contextmanager
def season_until(club, is_ready):
    """Yields the world and its league, at the first moment when the league `is_ready`."""
    season = RandomSeason(club, Shape("swiss", "singles", "match", "league"), 0, Counter())
    with season.stack:
        season.create_season(luck=1)
        while not is_ready(league := next(iter(season.world.view.leagues.values()))):
            assert season.go_onward()
        yield season.world, league


def has_a_result(league):
    return any(fixture["outcome"] == "played" for fixture in league.fixtures.values())


def is_full(league):
    return len(league.active) == league.capacity


def is_closed(league):
    return not league.is_open


def give_a_point(world, league):
    Adjustment.objects.create(entry_id=league.active[0], points=1, reason="For nothing")


def raise_the_ratings(world, league):
    Player.objects.update(rating=F("rating") + 1)


def lose_what_was_sent(world, league):
    Submission.objects.all().delete()


def keep_a_deleted_player(world, league):
    world.model.deleted.update(league.players(league.active))


def keep_somebody_waiting(world, league):
    world.send(entry_steps.sign_up(world, league))
    League.objects.update(capacity=F("capacity") + 1)


def withdraw_in_silence(world, league):
    Entry.objects.update(withdrawn=True)
    Notice.objects.all().delete()


def write_and_refuse(world, league):
    give_a_point(world, league)
    raise Invalid("No.")


@pytest.mark.parametrize(
    ("is_ready", "damages"),
    [
        (is_full, {keep_a_deleted_player: invariants.places_are_held_by_the_rule}),
        (is_full, {keep_somebody_waiting: invariants.places_are_held_by_the_rule}),
        (is_closed, {give_a_point: invariants.closed_seasons_stay_as_they_were}),
        (
            has_a_result,
            {
                give_a_point: invariants.tables_equal_a_recount,
                raise_the_ratings: invariants.ratings_equal_a_replay,
                lose_what_was_sent: invariants.what_was_sent_can_be_read,
                withdraw_in_silence: invariants.those_affected_are_told,
                write_and_refuse: invariants.a_refused_step_changes_nothing,
            },
        ),
    ],
)
def test_damage_is_caught(club, is_ready, damages):
    with season_until(club, is_ready) as (world, league):
        for damage, invariant in damages.items():
            world.take(Step("nothing", world.organiser, service=lambda _: None))
            invariant(world)
            world.take(
                Step("damage", world.organiser, service=lambda _, do=damage: do(world, league))
            )
            with pytest.raises(AssertionError):
                invariant(world)


def test_a_500_is_caught(club, monkeypatch):
    with season_until(club, is_full) as (world, league):
        monkeypatch.setattr("leagues.entries.withdrawals.withdraw", lambda *_, **__: 1 / 0)
        with pytest.raises((AssertionError, ZeroDivisionError)):
            world.take(entry_steps.withdraw(world, league, league.entries[league.active[0]]))


def test_a_season_that_cannot_go_on_is_caught(club, monkeypatch):
    def refuse(*arguments, **options):
        raise Invalid("No.")

    with season_until(club, lambda league: league.unsettled) as (world, _):
        invariants.there_is_a_way_onward(world)
        monkeypatch.setattr("leagues.fixtures.results.checked_report", refuse)
        with pytest.raises(AssertionError, match="stuck"):
            invariants.there_is_a_way_onward(world)
