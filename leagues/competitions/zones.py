"""Who goes up, down or through. It is worked out until a competition advances, and then stored."""

from collections import defaultdict
from collections.abc import Sequence
from typing import cast, get_args
from uuid import UUID

from django.db.models import Q

from leagues.competitions.state import CompetitionState, placed
from leagues.formats.plans import Placed, Zone
from leagues.formats.standings import Standing
from leagues.models import Competition, Entry, League
from leagues.models.entries import DROPPED_OUT
from leagues.season.season import Season


def zones_of(season: Season, table: Sequence[Standing]) -> dict[UUID, Zone]:
    league, competition = season.league, season.league.competition
    if not (competition and _is_first_stage(league, competition)):
        return {}
    if has_advanced(league):
        return stored_zones(season)
    rows = placed(season, table, [*map(UUID, competition.order)])
    return zones_among(season, rows, has_moved=False)


def has_advanced(league: League) -> bool:
    """Says whether finals, or a next season, have been made from this league's table."""
    if not (league.competition and _is_first_stage(league, league.competition)):
        return False
    made = Q(leagues__role__in=("finals", "plate")) | Q(next__isnull=False)
    return Competition.objects.filter(made, pk=league.competition.pk).exists()


def stored_zones(season: Season) -> dict[UUID, Zone]:
    moved = (entry for entry in season.entries.values() if entry.moved in get_args(Zone))
    return {entry.pk: cast(Zone, entry.moved) for entry in moved}


def store_zones(state: CompetitionState, order: Sequence[UUID]) -> None:
    tables = state.tables(order)
    zones = state.competition.get_plan().zones(tables)
    marks = defaultdict(list)
    for season, table in zip(state.first_stage, tables, strict=True):
        for row in table:
            has_dropped_out = row.has_left and not season.entries[row.entry].withdrawn
            marks[DROPPED_OUT if has_dropped_out else zones.get(row.entry, "")].append(row.entry)
    for mark, entries in marks.items():
        Entry.objects.filter(pk__in=entries).update(moved=mark)


def zones_among(season: Season, rows: list[Placed], *, has_moved: bool) -> dict[UUID, Zone]:
    """Returns where the plan sends these rows of a first league. A gap above may draw one up."""
    competition = cast(Competition, season.league.competition)
    plan, tables = competition.get_plan(), [rows]
    if plan.looks_above:
        stage = list(competition.leagues.filter(role=plan.role).order_by("position", "created_at"))
        index = stage.index(season.league)
        for league in stage[:index]:
            if league.pk not in season.stage_tables:
                above = Season(league)
                season.stage_tables[league.pk] = (
                    as_it_advanced(above) if has_moved else placed(above, above.standings(), ())
                )
        tables = [*(season.stage_tables[league.pk] for league in stage[:index]), rows]
        tables += [[] for _below in stage[index + 1 : index + 2]]
    return {pk: zone for pk, zone in plan.zones(tables).items() if pk in season.entries}


def as_it_advanced(season: Season) -> list[Placed]:
    """Returns today's table with the leavers of that day. Level rows are in the order they went."""
    first = {"up": 0, "through": 0, "down": 2}
    rows = []
    for row in placed(season, season.standings(), ()):
        entry = season.entries[row.entry]
        has_left = entry.withdrawn or entry.moved == DROPPED_OUT
        # Only somebody who is still here can be brought into the finals.
        has_left |= season.league.role == "group" and not entry.moved and row.has_left
        rows.append(Placed(row.entry, (row.rank, first.get(entry.moved, 1)), has_left))
    return sorted(rows, key=lambda row: row.rank)


def _is_first_stage(league: League, competition: Competition) -> bool:
    return competition.get_plan().advances and league.role == competition.get_plan().role
