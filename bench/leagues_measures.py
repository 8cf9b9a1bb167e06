"""The measurements of bench.leagues."""

import time
from random import Random
from typing import Any
from unittest.mock import patch

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from bench.scratch import median_ms
from leagues.formats import swiss
from leagues.models import Entry, League
from leagues.queries.seasons import Season
from leagues.services.clubs import create_club
from leagues.services.leagues import create_league
from leagues.services.members import add_member
from leagues.services.results import Report, set_result
from leagues.services.rounds import pair_round
from players.models import Account

ROUNDS = 5


def main() -> None:
    root, random = Account.objects.create_superuser("root", None), Random(0)
    club = create_club(root, "big", "Big", [root.player_id])
    for size in (10, 500):
        league = create_league(root, club, "Swiss", format="swiss", rated=False)
        with transaction.atomic():
            for seed in range(1, size + 1):
                Entry.objects.create(
                    league=league, seed=seed, player=add_member(root, club, name=f"P{seed}").player
                )
        print(f"\n{size} entries")
        for number in range(1, ROUNDS + 1):
            whole, bare = _pair(league, root, number)
            if size > 100:
                print(
                    f"  round {number}: {whole * 1000:.0f} ms, "
 f"the bare matching {bare * 1000:.0f} ms: {whole / bare:.2f} times"
                )
            with transaction.atomic():
                for fixture in Season(league).in_round(number):
                    set_result(
                        fixture.id,
                        root,
                        Report("played", random.sample([101, random.randrange(101)], 2)),
                    )
        _read_table(league)


def _pair(league: League, root: Account, number: int) -> tuple[float, float]:
    """Seconds for the whole service call, with its reads and writes, and for its matching."""
    real, inside = swiss.best_matching, []

    def timed(graph: Any) -> Any:
        start = time.perf_counter()
        matched = real(graph)
        inside.append(time.perf_counter() - start)
        return matched

    with patch.object(swiss, "best_matching", timed):
        start = time.perf_counter()
        pair_round(league.pk, root, number)
        return time.perf_counter() - start, sum(inside)


def _read_table(league: League) -> None:
    client, path = Client(), f"/api/v1/leagues/{league.pk}/standings/"
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
        count = len(queries)
    print(f"  standings: {count} statements, {median_ms(lambda: client.get(path), 5):.0f} ms")
