"""A league's table and fixtures, ready for a page."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from leagues.formats.records import Record, booked_totals
from leagues.formats.results import Number
from leagues.formats.standings import Standing
from leagues.models import League
from leagues.queries.fixtures import FixtureState
from leagues.queries.labels import Label
from leagues.queries.seasons import Season
from leagues.wording import OUTCOMES, TIEBREAKS, WITHDRAWALS


class Decider(NamedTuple):
    """The tie-break that put a row below the one above it."""

    name: Any
    own: float
    above: float


class TableRow(NamedTuple):
    place: int
    label: str
    withdrawn: bool
    record: Record
    points: float
    conceded: float
    tiebreaks: list[tuple[float, bool]]  # each value, and whether it decided the row's place
    decider: Decider | None = None


class Table(NamedTuple):
    tiebreaks: list[Any]
    rows: list[TableRow]


class SideLine(NamedTuple):
    label: str
    total: int | None
    absent: bool
    won: bool


class FixtureLine(NamedTuple):
    fixture: FixtureState
    table: int
    sides: list[SideLine]
    outcome: Any


def plain(number: Number) -> float:
    return int(number) if number == int(number) else float(number)


def table_of(season: Season) -> Table:
    standings = season.standings()
    rows = [
        TableRow(
            place=row.place,
            label=season.labels[row.entry],
            withdrawn=season.entries[row.entry].withdrawn,
            record=row.record,
            points=plain(row.record.points),
            conceded=plain(row.record.conceded),
            tiebreaks=[(plain(value), name == row.decided_by) for name, value in row.tiebreaks],
            decider=_decider(row, standings[index - 1]),
        )
        for index, row in enumerate(standings)
    ]
    return Table([TIEBREAKS[name] for name in season.scheme.tiebreaks], rows)


def _decider(row: Standing, above: Standing) -> Decider | None:
    if (name := row.decided_by) is None:
        return None
    return Decider(TIEBREAKS[name], *(plain(dict(one.tiebreaks)[name]) for one in (row, above)))


def fixture_lines(season: Season, fixtures: Iterable[FixtureState]) -> list[FixtureLine]:
    return [
        FixtureLine(f, f.position + 1, _sides(season, f), OUTCOMES[f.outcome]) for f in fixtures
    ]


def resting(season: Season, number: int) -> list[Label]:
    """Who sits out that round of a league that is drawn whole."""
    if not (season.league.system.is_drawn_whole and number):
        return []
    playing = {entry for fixture in season.in_round(number) for entry in fixture.entries}
    return [season.labels[entry] for entry in season.active if entry not in playing]


def describe_changes(
    season: Season, changes: Iterable[tuple[FixtureState, FixtureState]]
) -> list[str]:
    """What becomes of each fixture."""
    lines = []
    for before, after in changes:
        text = f"{capfirst(season.describe([before]))} → "
        if before.entries != after.entries:
            text += " – ".join(season.labels[entry] for entry in after.entries) + ", "
        text += str(OUTCOMES[after.outcome])
        if before.is_being_played:
            text += f" ({_('its match in an app is voided')})"
        lines.append(text)
    return lines


def _sides(season: Season, fixture: FixtureState) -> list[SideLine]:
    totals = booked_totals(season.scheme, fixture) or [None] * len(fixture.entries)
    return [
        SideLine(season.labels[entry], total, entry in fixture.absent, entry == fixture.winner)
        for entry, total in zip(fixture.entries, totals, strict=True)
    ]


def describe_scheme(league: League) -> list[tuple[str, str]]:
    scheme = league.scheme
    terms = [
        (_("Format"), league.get_format_display()),
        (
            _("Points for a win, a draw and a loss"),
            " / ".join(str(plain(points)) for points in scheme.points),
        ),
        (_("A walkover is booked as"), " : ".join(map(str, scheme.walkover_totals))),
        (_("Tie-breaks"), "; ".join(str(TIEBREAKS[name]) for name in scheme.tiebreaks) or "—"),
    ]
    own = {
        "legs": (_("In a round robin, pairs meet"), _("Twice") if league.legs == 2 else _("Once")),
        "withdrawal": (_("When somebody withdraws"), str(WITHDRAWALS[scheme.withdrawal])),
        "table_size": (_("A full table seats"), str(league.table_size)),
    }
    return terms + [own[setting] for setting in league.system.own_settings]
