"""Storing many checked results at once, with the rounds and fixtures that they need."""

from collections import Counter
from datetime import date, datetime
from typing import NamedTuple
from uuid import UUID

from django.utils import timezone

from conventions.bulk import update_rows
from games.services.managed import Sheet, SheetBatch
from leagues.formats.results import Meeting
from leagues.models import Fixture, Round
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
    Batch(season, account, results).store()


class Batch:
    """Making it is slow, and writes nothing. Storing it needs the league's lock."""

    def __init__(self, season: Season, account: Account, results: list[Result]) -> None:
        self._season = season
        self._results = sorted(results, key=lambda r: r.round)  # undated ones are rated in order
        # An undated result was played with the rest of its round.
        days = {r.round: r.day for r in self._results if r.day}
        days |= {r.number: r.date for r in season.rounds if r.date}
        self._sheets = SheetBatch(
            account, [self._sheet(result, days.get(result.round)) for result in self._results]
        )
        self._tables = Counter(fixture.round for fixture in season.fixtures)

    def _sheet(self, result: Result, round_day: date | None) -> Sheet:
        played_at = _time(self._season, result, round_day)
        order = order_for(self._season, list(result.totals), kind="sheet", played_at=played_at)
        return order, list(result.totals.values()), result.stopped

    def store(self) -> None:
        # First: while a fixture lacks its match, SQLite scans the ledger for each match added.
        self._sheets.store()
        season, meetings, matches, paired = self._season, [], [], {}
        for result, match in zip(self._results, self._sheets.matches, strict=True):
            if result.fixture:
                paired[result.fixture.id] = match.pk, "pending", True
            else:
                position, entries = self._tables[result.round], tuple(result.totals)
                meetings.append(Meeting(round=result.round, position=position, entries=entries))
                matches.append(match.pk)
                self._tables[result.round] += 1
        update_rows(Fixture, ["match_id", "outcome", "made_its_match"], paired)
        add_fixtures(season, meetings, matches)
        dated = []
        for result in self._results:
            round = season.round(result.round)
            if result.day and not round.date:
                round.date = result.day
                dated.append(round)
        Round.objects.bulk_update(dated, ["date"])
        self._sheets.rate()


def _time(season: Season, result: Result, round_day: date | None) -> datetime | None:
    if result.day:
        return min(timezone.now(), noon_on(season, result.day))
    is_postponed = result.fixture is not None and result.fixture.outcome == "postponed"
    return usual_time(season, round_day, is_postponed)
