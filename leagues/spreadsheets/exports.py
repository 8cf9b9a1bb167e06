"""The rows of each export. Those that can be imported have the importer's headers."""

from django.utils.translation import gettext as _

from leagues.display.cards import averages_by_kind
from leagues.display.tables import table_of
from leagues.formats.records import booked_totals
from leagues.models import League
from leagues.season.fixtures import FixtureState
from leagues.season.season import Season
from leagues.spreadsheets.directory import Directory
from leagues.spreadsheets.results.scores import ABSENT, WITHDREW
from leagues.spreadsheets.tables import RESULTS
from leagues.spreadsheets.writing import Cell, Rows
from leagues.wording import CARDS, OUTCOMES
from players.models import Club
from players.queries.clubs import members_of

MEMBER_HEADERS = ["name", "number", "email"]
RESULT_HEADERS = [*RESULTS.required, "date", "stopped", "outcome", "table"]
TEAM_HEADERS = ["team", "name", "captain", "venue"]
SEAT_HEADERS = ["round", "table", "name", "total", "place", "date", "stopped", "outcome"]


def member_rows(club: Club) -> Rows:
    return [MEMBER_HEADERS, *members_of(club).values_list("club_name", "number", "email")]


def result_headers(league: League) -> list[str]:
    return RESULT_HEADERS if league.get_format().is_two_sided else SEAT_HEADERS


def result_rows(season: Season) -> Rows:
    """A row for each fixture, or at tables for each seat, and then one for each entry by seed."""
    directory, headers = Directory(season, is_for_export=True), result_headers(season.league)
    names = {pk: directory.cell_for(entry) for pk, entry in season.entries.items()}
    rows: list[dict[str, Cell]] = []
    for fixture in season.fixtures:
        seats = [_seat(fixture, index, names[pk]) for index, pk in enumerate(fixture.entries)]
        if season.league.get_format().is_two_sided:
            sides = list(zip(("first", "second"), seats, strict=False))
            seats = [{side: seat["name"] for side, seat in sides}]
            seats[0] |= {f"{side}_total": seat["total"] for side, seat in sides}
        rows += [_about(season, fixture) | seat for seat in seats]
    for pk, entry in season.entries.items():
        standing = "withdrawn" if entry.withdrawn else "entered"
        rows.append({"first": names[pk], "name": names[pk], "outcome": standing})
    return [headers, *([row.get(header) for header in headers] for row in rows)]


def _about(season: Season, fixture: FixtureState) -> dict[str, Cell]:
    at = fixture.played_at
    outcome: Cell = None if fixture.outcome in ("played", "pending") else fixture.outcome
    if (side := fixture.decided_for) is not None:
        outcome = _("%(team)s won the decider.") % {"team": season.labels[fixture.entries[side]]}
    return {
        "round": fixture.round,
        "table": fixture.table,
        "date": at.astimezone(season.league.zone).date() if at else fixture.date,
        "stopped": "yes" if fixture.stopped else None,
        "outcome": outcome,
    }


def _seat(fixture: FixtureState, index: int, name: str) -> dict[str, Cell]:
    if fixture.entries[index] in fixture.absent:
        return {"name": name, "total": WITHDREW if fixture.but_for_withdrawal else ABSENT}
    if not fixture.played_at:
        return {"name": name, "total": None}
    return {"name": name, "total": fixture.totals[index], "place": fixture.places[index]}


def team_rows(season: Season) -> Rows:
    directory = Directory(season, is_for_export=True)
    rows: list[list[Cell]] = [[*TEAM_HEADERS]]
    for team in season.entries.values():
        rows += [
            [
                team.name,
                directory.cell_of(p),
                "yes" if p.pk == team.captain_id else None,
                team.venue,
            ]
            for p in team.players
        ] or [[team.name, None, None, team.venue]]
    return rows


def card_rows(season: Season) -> Rows:
    """A row for each board, also of a card that is not confirmed yet, or a result with none."""
    sides = [_("Home team"), _("Away team"), _("Board"), _("Home players"), _("Away players")]
    result = [_("Home score"), _("Away score"), _("Winner"), _("Absent"), _("Card")]
    rows: list[list[Cell]] = [[_("Round"), _("Date"), *sides, *result]]
    for fixture in season.fixtures:
        teams, about = [season.labels[pk] for pk in fixture.entries], _about(season, fixture)
        if fixture.is_settled and teams[1:] and not season.boards[fixture.id]:
            rows.append(
                [
                    *(fixture.round, about["date"], *teams, None, None, None),
                    *(booked_totals(season.scheme, fixture) or (None, None)),
                    season.labels[fixture.winner] if fixture.winner else None,
                    "; ".join(season.labels[pk] for pk in fixture.absent),
                    str(OUTCOMES[fixture.outcome]),
                ]
            )
        for number, board in enumerate(season.boards[fixture.id], start=1):
            rows.append(
                [
                    *(fixture.round, about["date"], *teams),
                    _("Decider") if board.is_decider else number,
                    *(" & ".join(season.names[pk] for pk in side) for side in board.players),
                    *(board.totals or (None, None)),
                    None if board.won_by is None else teams[board.won_by],
                    "; ".join(teams[side] for side in board.absent),
                    str(CARDS[fixture.card]) if fixture.card else None,
                ]
            )
    return rows


def average_rows(season: Season) -> Rows:
    titles = [_("Boards"), _("Place"), _("Name"), _("Team"), _("Played"), _("Won"), "%"]
    rows: list[list[Cell]] = [
        [kind, row.place, row.label, row.team, row.played, row.won, row.percent]
        for kind, averages in averages_by_kind(season)
        for row in averages
    ]
    return [titles, *rows]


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
        rows[-1] += [row.adjustment] if table.adjustments else []
    rows[0] += [_("A penalty or a bonus")] if table.adjustments else []
    return rows
