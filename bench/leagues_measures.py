"""The measurements of bench.leagues."""

from collections.abc import Callable
from functools import partial
from random import Random
from unittest.mock import patch
from uuid import UUID

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from bench.scratch import median_ms
from leagues.clubs.clubs import create_club
from leagues.clubs.members import add_member, add_newcomers
from leagues.competitions.competitions import create_competition, organising_competition
from leagues.competitions.stages import draft_rounds, pair_rounds
from leagues.fixtures.pairing import pair_next
from leagues.fixtures.reports import Report
from leagues.fixtures.results import set_result
from leagues.fixtures.rounds import RoundDraft, pair_round
from leagues.formats import swiss
from leagues.models import Entry, League
from leagues.season.locks import locked
from leagues.season.season import Season
from leagues.setup.leagues import create_league
from players.models import Account, Club

ROUNDS = 4


def main() -> None:
    root, random = Account.objects.create_superuser("root", None), Random(0)
    club = create_club(root, "big", "Big", [root.player_id])
    _pair_a_competition(root, club)
    for size in (10, 500):
        league = create_league(root, club, "Swiss", format="swiss", rated=False)
        with transaction.atomic():
            for seed in range(1, size + 1):
                Entry.objects.create(
                    league=league, seed=seed, player=add_member(root, club, name=f"P{seed}").player
                )
        print(f"\n{size} entries")
        for number in range(1, ROUNDS + 1):
            _pair(league, root, number)
            with transaction.atomic():
                for fixture in Season(league).in_round(number):
                    set_result(
                        Season(league),
                        root,
                        fixture.id,
                        Report("played", random.sample([101, random.randrange(101)], 2)),
                    )
        _read_table(league)


def _pair(league: League, root: Account, number: int) -> None:
    season = Season(league)
    with patch.object(swiss, "best_matching", wraps=swiss.best_matching) as matching:
        pair_next(season, [], [], None)  # also loads the league
    graph = matching.call_args.args[0]
    bare = median_ms(lambda: swiss.best_matching(graph), 5)
    pairing = median_ms(lambda: pair_next(season, [], [], None), 5)
    whole = median_ms(lambda: _pair_locked(league.pk, root, number), 1)
    print(
        f"  round {number}: bare matching {bare:.0f} ms; pairing {pairing:.0f} ms, "
        f"{pairing / bare:.1f} times; "
        f"with its reads and writes {whole:.0f} ms, {whole / bare:.1f} times"
    )


def _pair_locked(league_id: UUID, root: Account, number: int) -> bool:
    with locked(league_id) as season:
        return pair_round(season, root, RoundDraft(number))


def _pair_together(competition_id: UUID, root: Account) -> None:
    with organising_competition(competition_id, root) as state:
        pair_rounds(state, root, draft_rounds(state, 1))


def _read_table(league: League) -> None:
    client, path = Client(), f"/api/v1/leagues/{league.pk}/standings/"
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
        count = len(queries)
    print(f"  standings: {count} statements, {median_ms(lambda: client.get(path), 5):.0f} ms")


def _pair_a_competition(root: Account, club: Club) -> None:
    entries = [
        [member.player_id] for member in add_newcomers(root, club, [f"C{n}" for n in range(400)])
    ]
    for format, count in (("round_robin", 20), ("swiss", 8)):
        plan = {"kind": "divisions", "count": count, "move": 1}
        made = create_competition(root, club, "Big", plan, {"format": format}, entries)
        leagues = list(made.leagues.values_list("pk", flat=True))
        together = median_ms(_undone(partial(_pair_together, made.pk, root)), 5)
        apart = median_ms(_undone(lambda: [_pair_locked(pk, root, 1) for pk in leagues]), 5)  # noqa: B023
        print(f"400 in {count} of {format}: {together:.0f} ms, {together / apart:.2f} times apart")


def _undone(work: Callable[[], object]) -> Callable[[], None]:
    def once() -> None:
        with transaction.atomic():
            work()
            transaction.set_rollback(True)

    return once
