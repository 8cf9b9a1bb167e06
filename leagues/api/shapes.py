import datetime
from collections.abc import Sequence
from typing import Annotated, Literal, cast
from uuid import UUID

from msgspec import Meta, Struct

from conventions.api.pages import Page
from games.api.shapes.common import Time
from games.engine.rules import Rules
from leagues import models
from leagues.formats.records import booked_totals
from leagues.formats.results import Format, Outcome, TieBreak, Withdrawal
from leagues.formats.standings import Standing
from leagues.queries.displays import plain
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season
from leagues.services.leagues import is_rated
from players import models as people

ByEntry = Annotated[list[int | None] | None, Meta(description="By entry; null for one absent.")]


class Club(Struct):
    slug: str
    name: str
    time_zone: str
    organisers: list[UUID]


class MyClub(Club):
    organiser: bool


class Member(Struct):
    player: UUID
    number: int
    name: str
    email: Annotated[str | None, Meta(description="Null except for the club's organisers.")]


class ClaimCode(Struct):
    code: str
    expires_at: Time


class Points(Struct):
    win: float
    draw: float
    loss: float


class League(Struct):
    id: UUID
    club: str
    name: str
    status: Literal["open", "closed"]
    format: Format
    rules: Rules
    rated: bool
    legs: int
    table_size: int
    points: Points
    walkover_totals: list[int]
    tiebreaks: list[TieBreak]
    withdrawal: Withdrawal


class Entry(Struct):
    id: UUID
    league: UUID
    seed: int
    name: str
    players: list[UUID]
    withdrawn: bool


class Fixture(Struct):
    id: UUID
    league: UUID
    round: int
    version: int
    entries: list[UUID]
    names: Annotated[list[str], Meta(description="By entry.")]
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


class TieBreakValue(Struct):
    name: TieBreak
    value: float


class StandingsRow(Struct):
    place: int
    entry: UUID
    name: str
    played: int
    won: int
    drawn: int
    lost: int
    points: float
    scored: int
    conceded: float
    tiebreaks: list[TieBreakValue]
    decided_by: Annotated[TieBreak | None, Meta(description="What put it below the row above.")]
    withdrawn: bool


class Standings(Struct):
    rows: list[StandingsRow]


class ClubPage(Page[Club]):
    pass


class MyClubPage(Page[MyClub]):
    pass


class MemberPage(Page[Member]):
    pass


class LeaguePage(Page[League]):
    pass


class EntryPage(Page[Entry]):
    pass


class FixturePage(Page[Fixture]):
    pass


class RoundPage(Page[Round]):
    pass


def show_club(club: people.Club) -> Club:
    return Club(
        club.slug, club.name, club.time_zone, sorted(player.pk for player in club.organisers.all())
    )


def show_member(member: people.Membership, to_organiser: bool = True) -> Member:
    return Member(
        member.player_id, member.number, member.player.name, (to_organiser and member.email) or None
    )


def show_league(league: models.League) -> League:
    scheme = league.scheme
    return League(
        id=league.pk,
        club=league.club_id,
        name=league.name,
        status=cast(Literal["open", "closed"], league.status),
        format=scheme.format,
        rules=league.full_rules,
        rated=is_rated(league),
        legs=league.legs,
        table_size=league.table_size,
        points=Points(*map(plain, scheme.points)),
        walkover_totals=list(scheme.walkover_totals),
        tiebreaks=list(scheme.tiebreaks),
        withdrawal=scheme.withdrawal,
    )


def show_entry(entry: models.Entry) -> Entry:
    players = [player.pk for player in entry.players]
    return Entry(entry.pk, entry.league_id, entry.seed, str(entry), players, entry.withdrawn)


def show_fixtures(fixtures: Sequence[FixtureState]) -> list[Fixture]:
    """They may be of several leagues."""
    leagues = models.League.objects.filter(pk__in={fixture.league for fixture in fixtures})
    schemes = {league.pk: league.scheme for league in leagues}
    entries = models.Entry.objects.select_related("player", "partner")
    names = entries.in_bulk({entry for fixture in fixtures for entry in fixture.entries})
    return [
        Fixture(
            id=fixture.id,
            league=fixture.league,
            round=fixture.round,
            version=fixture.version,
            entries=list(fixture.entries),
            names=[str(names[entry]) for entry in fixture.entries],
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


def show_standing(season: Season, row: Standing) -> StandingsRow:
    entry, record = season.entries[row.entry], row.record
    return StandingsRow(
        place=row.place,
        entry=entry.pk,
        name=str(entry),
        played=record.played,
        won=record.won,
        drawn=record.drawn,
        lost=record.lost,
        points=plain(record.points),
        scored=record.scored,
        conceded=plain(record.conceded),
        tiebreaks=[TieBreakValue(name, plain(value)) for name, value in row.tiebreaks],
        decided_by=row.decided_by,
        withdrawn=entry.withdrawn,
    )
