import datetime
from collections.abc import Sequence
from typing import Annotated, Literal, cast
from uuid import UUID

from msgspec import Meta, Struct, convert

from conventions.api.shapes import Time, open_choice
from games.engine.rules import Rules
from leagues import models
from leagues.competitions.zones import zones_of
from leagues.display.averages import Average
from leagues.display.tables import plain
from leagues.formats.plans import Zone
from leagues.formats.registry import FORMATS
from leagues.formats.results import TieBreak, Withdrawal
from leagues.formats.standings import Standing
from leagues.season.labels import told_apart
from leagues.season.season import Season
from leagues.season.settings import is_rated
from players.models import Player


class Points(Struct):
    win: float
    draw: float
    loss: float
    per_board: float


SignUpMode = Annotated[str, open_choice(Literal["closed", "members", "anyone"])]


class Autorun(Struct):
    starts_at: Time
    round_seconds: int
    turn_seconds: int
    rounds: int | None
    paused: bool


class Calendar(Struct):
    first: datetime.date
    every_days: int
    time: Annotated[str | None, Meta(examples=["19:30"])]
    skip: list[datetime.date]


class League(Struct):
    id: UUID
    club: str
    name: str
    status: Literal["open", "closed"]
    format: Annotated[str, Meta(extra_json_schema={"enum": sorted(FORMATS)})]
    rules: Rules
    rated: bool
    legs: int
    table_size: int
    points: Points
    walkover_totals: list[int]
    tiebreaks: list[TieBreak]
    withdrawal: Withdrawal
    third_place: bool
    round_count: Annotated[int | None, Meta(description="If null, a Swiss or tables go on.")]
    boards: Annotated[list[int] | None, Meta(description="Players a side. Entries are then teams.")]
    takes_decider: Annotated[bool, Meta(description="Whether a level card needs a `decider`.")]
    best_of: int | None
    notes: str
    first_table: int
    signup: SignUpMode
    capacity: int | None
    mail: bool
    turn_seconds: Annotated[int | None, Meta(description="Null if its players choose.")]
    on_timeout: Annotated[
        Literal["lose", "autoplay"] | None, Meta(description="Null if it follows their choice.")
    ]
    autorun: Autorun | None
    calendar: Calendar | None
    competition: UUID | None
    pairs: Annotated[bool, Meta(description="Whether an entry is a pair.")]


class Entry(Struct):
    id: UUID
    league: UUID
    seed: int
    name: str
    players: list[UUID]
    withdrawn: bool
    names: Annotated[list[str], Meta(description="By player.")]
    captain: UUID | None
    venue: Annotated[str, Meta(description="A team's. Empty if it has none.")]


class PlayerAverage(Struct):
    player: UUID
    name: str
    entry: Annotated[UUID, Meta(description="Theirs now, or else the last that they played for.")]
    played: int
    won: int


class Averages(Struct):
    rows: list[PlayerAverage]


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
    adjustment: Annotated[float, Meta(description="Penalties and bonuses, which are in `points`.")]
    zone: Annotated[Zone | None, Meta(description="Where its competition would move it, or did.")]


class Standings(Struct):
    rows: list[StandingsRow]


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
        points=Points(*map(plain, (*scheme.points, scheme.per_board))),
        walkover_totals=list(scheme.walkover_totals),
        tiebreaks=list(scheme.tiebreaks),
        withdrawal=scheme.withdrawal,
        third_place=league.third_place,
        takes_decider=league.get_fixture_kind().takes_decider,
        round_count=league.round_count,
        boards=league.boards,
        best_of=league.best_of,
        notes=league.notes,
        first_table=league.first_table,
        signup=league.signup,
        capacity=league.capacity,
        mail=league.mail,
        turn_seconds=league.seconds_a_turn,
        on_timeout=cast(Literal["lose", "autoplay"] | None, league.timeout_rule),
        autorun=league.autorun and convert(league.autorun, Autorun),
        calendar=league.calendar and convert(league.calendar, Calendar),
        competition=league.competition_id,
        pairs=league.get_entry_kind().has_partner,
    )


def show_entry(entry: models.Entry) -> Entry:
    return Entry(
        id=entry.pk,
        league=entry.league_id,
        seed=entry.seed,
        name=str(entry),
        players=[player.pk for player in entry.players],
        withdrawn=entry.withdrawn,
        names=[*told_apart(entry.league, entry.players).values()],
        captain=entry.captain_id,
        venue=entry.venue,
    )


def show_averages(rows: Sequence[Average]) -> Averages:
    people = Player.objects.in_bulk([row.player for row in rows])
    return Averages(
        [
            PlayerAverage(r.player, people[r.player].shown_name, r.entry, r.played, r.won)
            for r in rows
        ]
    )


def show_standings(season: Season) -> Standings:
    table = season.standings()
    zones = zones_of(season, table)
    return Standings([show_standing(season, row, zones.get(row.entry)) for row in table])


def show_standing(season: Season, row: Standing, zone: Zone | None) -> StandingsRow:
    entry, record = season.entries[row.entry], row.record
    return StandingsRow(
        place=row.place,
        entry=entry.pk,
        name=str(entry),
        played=record.played,
        won=record.won,
        drawn=record.drawn,
        lost=record.lost,
        points=plain(row.points),
        scored=record.scored,
        conceded=plain(record.conceded),
        tiebreaks=[TieBreakValue(name, plain(value)) for name, value in row.tiebreaks],
        decided_by=row.decided_by,
        withdrawn=entry.withdrawn,
        adjustment=plain(row.adjustment),
        zone=zone,
    )
