"""Storing many checked results at once, with the rounds and fixtures that they need."""

from collections import Counter
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from games.services.managed import record_many
from leagues.formats.results import Meeting
from leagues.models import Fixture
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season
from leagues.queries.times import noon_on, usual_time
from leagues.services.fixtures import add_fixtures
from leagues.services.matches import order_for
from players.models import Account


class Result(NamedTuple):
    round: int
    totals: dict[UUID, int]  # by entry, in the order of the fixture
    stopped: bool
    day: date | None
    fixture: FixtureState | None


def store_results(season: Season, account: Account, results: list[Result]) -> None:
    results = sorted(
        results, key=lambda result: result.round
    )  # undated ones are rated in this order
    # An undated result was played with the rest of its round.
    days = {r.round: r.day for r in results if r.day}
    days |= {r.number: r.date for r in season.rounds if r.date}
    sheets = [
        (
            order_for(
                season, list(r.totals), kind="sheet", played_at=_time(season, r, days.get(r.round))
            ),
            list(r.totals.values()),
            r.stopped,
        )
        for r in results
    ]
    tables = Counter(fixture.round for fixture in season.fixtures)
    meetings, matches = [], []
    for result, match in zip(results, record_many(account, sheets), strict=True):
        if result.fixture:
            Fixture.objects.filter(pk=result.fixture.id).update(
                outcome="pending", match=match, made_its_match=True
            )
        else:
            meetings.append(
                Meeting(
                    round=result.round, position=tables[result.round], entries=tuple(result.totals)
                )
            )
            matches.append(match)
            tables[result.round] += 1
    add_fixtures(season, meetings, matches)
    for result in results:
        round = season.round(result.round)
        if result.day and not round.date:
            round.date = result.day
            round.save()


def _time(season: Season, result: Result, round_day: date | None) -> datetime | None:
    if result.day:
        return min(timezone.now(), noon_on(season, result.day))
    is_postponed = result.fixture is not None and result.fixture.outcome == "postponed"
    return usual_time(season, round_day, is_postponed)
