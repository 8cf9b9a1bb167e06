"""Setting and correcting a fixture's result."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.refusals import Invalid, Required
from games.refusals import StaleVersion
from games.services.authority import require_reason
from games.services.managed import create_managed, write_managed_result
from leagues.formats.results import UNSETTLED, Meeting, Outcome
from leagues.models import Fixture
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season, get_fixture
from leagues.refusals import NextRoundPlayed
from leagues.services.desk import note, organising
from leagues.services.fixtures import add_fixtures, drawn, rewrite, void_match_of
from leagues.services.matches import order_for
from players.models import Account


@dataclass(frozen=True)
class Report:
    outcome: Outcome
    totals: Sequence[int | None] = ()
    absent: Sequence[UUID] | None = None
    stopped: bool = False
    played_at: datetime | None = None


def set_result(
    fixture_id: UUID, account: Account, report: Report, version: int | None = None, reason: str = ""
) -> FixtureState:
    with organising(get_fixture(fixture_id).league, account) as season:
        before = get_fixture(fixture_id)
        wanted = _checked(season, before, report)
        if _is_same(before, wanted, report) and version in (
            None,
            before.version,
            before.version - 1,
        ):
            return before
        if version not in (None, before.version):
            raise StaleVersion(version=before.version)
        if before.is_settled:
            require_reason(reason)
        rewrite(season, before, wanted, _match_for(season, before, wanted, report, account, reason))
        after = get_fixture(fixture_id)
        if season.league.format == "knockout" and before.round < len(season.rounds):
            _advance_again(season, before, after)
        players = season.player_ids(before.entries)
        note(
            season.league,
            account,
            "result",
            players,
            reason,
            round=before.round,
            before=_summary(before),
            after=_summary(after),
        )
    return after


def _checked(season: Season, fixture: FixtureState, report: Report) -> Meeting:
    outcome, entries = report.outcome, fixture.entries
    is_alone = len(entries) == 1
    if outcome != "void" and is_alone != (outcome in ("bye", "excused")):
        raise Invalid(
            _("One entry alone has a bye or is excused; two or more play."), attr="outcome"
        )
    if outcome == "excused" and season.league.format == "knockout":
        raise Invalid(_("Nobody is excused in a knockout."), attr="outcome")
    for attr in ("totals", "stopped", "played_at") if outcome != "played" else ():
        if getattr(report, attr):
            raise Invalid(_("Only a fixture that was played has this."), attr=attr)
    absent = set(report.absent or ())
    if not absent.issubset(entries) or (absent and outcome not in ("played", "forfeit")):
        raise Invalid(
            _("Only this fixture's entries can be absent, from a forfeit or a played table."),
            attr="absent",
        )
    if outcome == "played":
        absent = _absent_by_totals(fixture, report)
    elif outcome == "forfeit" and not absent:
        raise Required(_("Say who was absent."), attr="absent")
    elif outcome == "forfeit" and len(entries) - len(absent) > 1:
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


def _is_same(before: FixtureState, wanted: Meeting, report: Report) -> bool:
    has = (before.outcome, before.absent, before.totals, before.stopped)
    wants = (wanted.outcome, wanted.absent, wanted.totals, report.stopped)
    return has == wants and report.played_at in (None, before.played_at)


def _match_for(
    season: Season,
    before: FixtureState,
    wanted: Meeting,
    report: Report,
    account: Account,
    reason: str,
) -> UUID | None:
    if wanted.outcome in UNSETTLED and before.is_being_played:
        return before.match
    is_own_sheet = (
        before.made_its_match and wanted.outcome == "played" and wanted.absent == before.absent
    )
    match = before.match if is_own_sheet and report.played_at in (None, before.played_at) else None
    if match is None:
        void_match_of(before, account, reason or _("The organiser entered the result."))
    if wanted.outcome != "played":
        return None
    if match is None:
        order = order_for(
            season, wanted.present, kind="sheet", played_at=report.played_at or before.played_at
        )
        match = create_managed(account.player, order).match.pk
    totals = [total for total in report.totals if total is not None]
    write_managed_result(match, account, totals, report.stopped, reason)
    return match


def _advance_again(season: Season, before: FixtureState, after: FixtureState) -> None:
    """Puts a knockout's new winner in the old one's place."""
    if before.winner == after.winner:
        return
    if not after.is_settled:
        raise NextRoundPlayed(_("The next round is drawn. Undo it before clearing this result."))
    number, position = before.round + 1, before.position // 2
    candidates = season.in_round(number)
    following = next((f for f in candidates if before.winner in f.entries), None)
    following = following or next((f for f in candidates if f.position == position), None)
    if number < len(season.rounds) or (following and season.has_begun(following)):
        raise NextRoundPlayed
    entries = [
        entry for entry in (following.entries if following else ()) if entry != before.winner
    ]
    if after.winner and len(entries) > 1:  # paired by hand, with no place left
        raise NextRoundPlayed(_("The next round has no place for this winner. Undo it first."))
    if after.winner:
        entries.insert(before.position % 2, after.winner)
    if following and entries:
        rewrite(season, following, drawn(season, number, following.position, entries))
    elif following:
        Fixture.objects.filter(pk=following.id).delete()
    elif entries:
        add_fixtures(season, [drawn(season, number, position, entries)])


def _summary(fixture: FixtureState) -> dict[str, Any]:
    absent = [entry in fixture.absent for entry in fixture.entries]
    return {"outcome": fixture.outcome, "totals": fixture.totals, "absent": absent}
