import datetime
from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from conventions.api.pages import Page
from games.api.shapes.common import Time
from leagues import models
from leagues.formats.records import booked_totals
from leagues.formats.results import Outcome
from leagues.queries.fixtures import FixtureState

ByEntry = Annotated[list[int | None] | None, Meta(description="By entry; null for one absent.")]


class Fixture(Struct):
    id: UUID
    league: UUID
    league_name: str
    round: int
    date: Annotated[datetime.date | None, Meta(description="Its round's.")]
    table: Annotated[int | None, Meta(description="From `first_table`. Null for one entry alone.")]
    starts_at: Time | None
    venue: Annotated[str, Meta(description="Empty if it has none.")]
    automatic: Annotated[bool, Meta(description="Its league makes its match, as the round starts.")]
    version: int
    entries: list[UUID]
    names: Annotated[list[str], Meta(description="By entry.")]
    players: Annotated[list[list[UUID]], Meta(description="By entry.")]
    online: Annotated[bool, Meta(description="Whether all its players can play online.")]
    outcome: Outcome
    totals: ByEntry
    places: ByEntry
    stopped: bool
    absent: list[UUID]
    played_at: Time | None
    match: UUID | None


class Round(Struct):
    number: int
    date: datetime.date | None
    fixtures: list[Fixture]


class FixturePage(Page[Fixture]):
    pass


class RoundPage(Page[Round]):
    pass


def show_fixtures(fixtures: Sequence[FixtureState]) -> list[Fixture]:
    """They may be of several leagues."""
    leagues = models.League.objects.filter(pk__in={fixture.league for fixture in fixtures})
    leagues = leagues.select_related("run")
    running = {league.pk for league in leagues if league.runs_itself}
    schemes = {league.pk: league.scheme for league in leagues}
    titles = {league.pk: league.name for league in leagues}
    entries = models.Entry.objects.select_related("player__account", "partner__account")
    names = entries.in_bulk({entry for fixture in fixtures for entry in fixture.entries})
    return [
        Fixture(
            id=fixture.id,
            league=fixture.league,
            league_name=titles[fixture.league],
            round=fixture.round,
            date=fixture.date,
            table=fixture.table if fixture.entries[1:] else None,
            starts_at=fixture.starts_at,
            venue=fixture.venue,
            automatic=fixture.league in running and fixture.outcome == "pending",
            version=fixture.version,
            entries=list(fixture.entries),
            names=[str(names[entry]) for entry in fixture.entries],
            players=[[player.pk for player in names[entry].players] for entry in fixture.entries],
            online=all(
                player.has_account and not player.suspended
                for entry in fixture.entries
                for player in names[entry].players
            ),
            outcome=fixture.outcome,
            totals=list(booked_totals(schemes[fixture.league], fixture)) or None,
            places=list(fixture.places) or None,
            stopped=fixture.stopped,
            absent=list(fixture.absent),
            played_at=fixture.played_at,
            match=fixture.match,
        )
        for fixture in fixtures
    ]


def show_rounds(rounds: Sequence[models.Round], fixtures: Sequence[FixtureState]) -> list[Round]:
    shown = {round.number: Round(round.number, round.date, []) for round in rounds}
    for fixture in show_fixtures(fixtures):
        shown[fixture.round].fixtures.append(fixture)
    return list(shown.values())
