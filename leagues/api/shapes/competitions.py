from collections.abc import Sequence
from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, Struct

from conventions.api.shapes import open_choice
from leagues import models
from leagues.api.shapes.leagues import SignUpMode
from leagues.competitions.state import SeriesRow
from leagues.display.tables import plain
from leagues.entries.waiting_list import entry_kind_of
from leagues.formats.plans import Role

OpenRole = Annotated[str, open_choice(Role)]


class CompetitionLeague(Struct):
    id: UUID
    name: str
    role: OpenRole


class Competition(Struct):
    id: UUID
    club: str
    name: str
    plan: Annotated[dict[str, Any], Meta(description="As it was given, with its defaults.")]
    leagues: list[CompetitionLeague]
    previous: UUID | None
    next: UUID | None
    signup: SignUpMode
    capacity: int | None
    pairs: Annotated[bool, Meta(description="Whether an entry is a pair.")]


class PlannedEntry(Struct):
    name: str
    players: list[UUID]


class PlannedLeague(Struct):
    name: str
    role: OpenRole
    entries: list[PlannedEntry]


class Preview(Struct):
    leagues: list[PlannedLeague]


class SeriesEvent(Struct):
    league: UUID
    points: float
    counts: Annotated[bool, Meta(description="Whether it is among their best, which are added up.")]


class SeriesStanding(Struct):
    place: int
    players: list[UUID]
    name: str
    points: float
    events: Annotated[list[SeriesEvent], Meta(description="The closed ones that they came to.")]


class SeriesStandings(Struct):
    rows: list[SeriesStanding]


def show_competition(competition: models.Competition) -> Competition:
    leagues = sorted(competition.leagues.all(), key=lambda one: (one.position, one.created_at))
    return Competition(
        id=competition.pk,
        club=competition.club_id,
        name=competition.name,
        plan=competition.plan,
        leagues=[CompetitionLeague(league.pk, league.name, league.role) for league in leagues],
        previous=competition.previous_id,
        next=competition.following.pk if competition.following else None,
        signup=competition.signup,
        capacity=competition.capacity,
        pairs=entry_kind_of(competition).has_partner,
    )


def show_planned(name: str, role: str, entries: Sequence[models.Entry]) -> PlannedLeague:
    shown = [PlannedEntry(str(entry), [p.pk for p in entry.players]) for entry in entries]
    return PlannedLeague(name, role, shown)


def show_series(events: Sequence[models.League], rows: Sequence[SeriesRow]) -> SeriesStandings:
    def show(row: SeriesRow) -> SeriesStanding:
        own = [
            SeriesEvent(event.pk, plain(points), counts)
            for event, (points, counts) in zip(events, row.events(), strict=True)
            if points is not None
        ]
        return SeriesStanding(row.place, [row.player.pk], str(row.player), plain(row.points), own)

    return SeriesStandings([*map(show, rows)])
