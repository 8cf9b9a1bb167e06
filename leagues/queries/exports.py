"""The rows of each export. Those that can be imported have the importer's headers."""

from django.utils.translation import gettext as _

from leagues.queries.directory import Directory
from leagues.queries.displays import table_of
from leagues.queries.seasons import Season
from leagues.spreadsheets.tables import RESULTS
from leagues.spreadsheets.writing import Cell, Rows
from players.models import Club
from players.queries.clubs import members_of

MEMBER_HEADERS = ["name", "number", "email"]
RESULT_HEADERS = list(RESULTS.columns)


def member_rows(club: Club) -> Rows:
    rows: list[list[Cell]] = [[m.club_name, m.number, m.email] for m in members_of(club)]
    return [MEMBER_HEADERS, *rows]


def result_rows(season: Season) -> Rows:
    """The fixtures that were played; at tables, a row for each entry."""
    directory, zone = Directory(season), season.league.club.zone
    at_tables = not season.league.system.is_two_sided
    rows: list[list[Cell]] = [
        ["round", "table", "name", "total", "place", "date"] if at_tables else [*RESULT_HEADERS]
    ]
    for fixture in season.fixtures:
        if fixture.played_at:
            names = [directory.cell_for(season.entries[entry]) for entry in fixture.entries]
            day = fixture.played_at.astimezone(zone).date()
            if at_tables:
                seats = zip(names, fixture.totals, fixture.places, strict=True)
                rows += [[fixture.round, fixture.position + 1, *seat, day] for seat in seats]
            else:
                rows.append(
                    [
                        fixture.round,
                        *names,
                        *fixture.totals,
                        day,
                        "yes" if fixture.stopped else None,
                    ]
                )
    return rows


def standings_rows(season: Season) -> Rows:
    table = table_of(season)
    titles = [
        _("Place"),
        _("Name"),
        _("Played"),
        _("Won"),
        _("Drawn"),
        _("Lost"),
        _("Points"),
        _("Scored"),
        _("Conceded"),
    ]
    rows: list[list[Cell]] = [[*titles, *map(str, table.tiebreaks)]]
    for row in table.rows:
        record = row.record
        counts = [
            record.played,
            record.won,
            record.drawn,
            record.lost,
            row.points,
            record.scored,
            row.conceded,
        ]
        rows.append([row.place, row.label, *counts, *(value for value, _decided in row.tiebreaks)])
    return rows
