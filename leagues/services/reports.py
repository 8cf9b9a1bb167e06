"""What an organiser says happened at a fixture, and whether it can have."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.dates import require_sensible
from conventions.refusals import Invalid, Required
from leagues.formats.results import Meeting, Outcome
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season
from leagues.services.card_checks import check_score


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    totals: Sequence[int | None] = ()
    absent: Sequence[UUID] | None = None
    stopped: bool = False
    played_at: datetime | None = None


def checked_report(season: Season, fixture: FixtureState, report: Report) -> Meeting:
    outcome, entries = report.outcome, fixture.entries
    is_alone = len(entries) == 1
    if outcome != "void" and is_alone != (outcome in ("bye", "excused")):
        raise Invalid(
            _("One entry alone has a bye or is excused; two or more play."), attr="outcome"
        )
    if outcome == "excused" and not season.league.system.takes_excuses:
        raise Invalid(_("Nobody is excused in a knockout."), attr="outcome")
    for attr in ("totals", "stopped", "played_at") if outcome != "played" else ():
        if getattr(report, attr):
            raise Invalid(_("Only a fixture that was played has this."), attr=attr)
    require_sensible(report.played_at, "played_at")
    absent = set(report.absent or ())
    if not absent.issubset(entries) or (absent and outcome not in ("played", "forfeit")):
        raise Invalid(
            _("Only this fixture's entries can be absent, from a forfeit or a played table."),
            attr="absent",
        )
    if outcome == "played":
        absent = _absent_by_totals(fixture, report)
        totals = side_totals(season, entries, report.totals)
        if season.league.has_boards:
            check_score(season.league, totals, "totals")
        if season.league.has_boards and report.stopped:
            raise Invalid(_("Time is not called on a fixture of boards."), attr="stopped")
    elif outcome == "forfeit" and not absent:
        raise Required(_("Say who was absent."), attr="absent")
    elif (
        outcome == "forfeit" and len(entries) - len(absent) >= season.league.system.fewest_a_table()
    ):
        raise Invalid(
            _("Two or more came, so it is played among them: give their totals."), attr="absent"
        )
    ordered = tuple(entry for entry in entries if entry in absent)
    return Meeting(
        round=fixture.round,
        entries=entries,
        outcome=outcome,
        absent=ordered,
        totals=tuple(report.totals),
    )


def _absent_by_totals(fixture: FixtureState, report: Report) -> set[UUID]:
    if len(report.totals) != len(fixture.entries):
        refusal = Invalid if report.totals else Required
        raise refusal(
            _("Give a total for each of the %(count)s entries."),
            attr="totals",
            count=len(fixture.entries),
        )
    blank = {
        entry for entry, total in zip(fixture.entries, report.totals, strict=True) if total is None
    }
    if report.absent is not None and blank != set(report.absent):
        raise Invalid(
            _("Give a total for everyone who came, and none for anyone absent."), attr="totals"
        )
    if len(fixture.entries) - len(blank) < 2:
        raise Invalid(_("Fewer than two came, so it is a forfeit."), attr="totals")
    return blank


def side_totals(season: Season, entries: Sequence[UUID], totals: Sequence[int | None]) -> list[int]:
    """From totals by entry, for those who came."""
    system, by_entry = season.league.system, dict(zip(entries, totals, strict=True))
    if sum(total is not None for total in totals) < system.fewest_a_table():
        raise Invalid(_("Somebody did not come, so their side forfeits."), attr="totals")
    sides = [{by_entry[entry] for entry in side} for side in system.sides(entries)]
    if any(len(own) > 1 for own in sides):
        raise Invalid(_("Partners have the same total."), attr="totals")
    return [total for (total,) in sides if total is not None]
