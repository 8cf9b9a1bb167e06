"""Setting and correcting a fixture's result."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Seat
from games.refusals import StaleVersion
from games.services.authority import require_reason
from games.services.managed import create_managed, write_managed_result
from games.services.orders import checked_time
from leagues.formats.boards import Line, boards_won
from leagues.formats.results import UNSETTLED, Meeting
from leagues.models import Fixture, Side
from leagues.queries.boards import boards_of
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season, get_fixture
from leagues.queries.times import time_of_result, usual_time
from leagues.refusals import NextRoundPlayed
from leagues.services.boards import count_card
from leagues.services.desk import lock_matches, note_entries, organising
from leagues.services.fixtures import add_fixtures, drawn, rewrite, void_match_of
from leagues.services.orders import order_for
from leagues.services.reports import Report, checked_report, side_totals
from players.models import Account


def set_result(
    fixture_id: UUID, account: Account, report: Report, version: int | None = None, reason: str = ""
) -> FixtureState:
    with organising(get_fixture(fixture_id).league, account) as season:
        lock_matches(pk=fixture_id)
        before = get_fixture(fixture_id)
        wanted = checked_report(season, before, report)
        if is_same(before, wanted, report) and version in (
            None,
            before.version,
            before.version - 1,
        ):
            return before
        if version not in (None, before.version):
            raise StaleVersion(version=before.version)
        if before.is_settled:
            require_reason(reason)
        if season.league.has_boards:
            _rewrite_with_boards(season, account, before, wanted, report, reason)
        else:
            match = _match_for(season, before, wanted, report, account, reason)
            rewrite(season, before, wanted, match)
        return _follow_up(season, account, before, reason)


def settle_by_card(
    season: Season, account: Account, before: FixtureState, card: Sequence[Line], reason: str
) -> FixtureState:
    """The card has been checked, and the league is locked."""
    wanted = replace(before, outcome="played", absent=(), totals=boards_won(card))
    pairs = zip(boards_of(before.id), card, strict=False)
    changed = [number for number, (old, new) in enumerate(pairs, 1) if old.gist != new.gist]
    _write_card(season, account, before, wanted, card, reason, time_of_result(season, before))
    return _follow_up(season, account, before, reason, boards=changed)


def _rewrite_with_boards(
    season: Season,
    account: Account,
    before: FixtureState,
    wanted: Meeting,
    report: Report,
    reason: str,
) -> None:
    """A result with no card replaces the card, unless it has the same score."""
    was_played = before.outcome == "played"
    if season.league.best_of and not was_played and wanted.outcome not in ("played", "void"):
        if wanted.outcome not in UNSETTLED:  # the boards that were finished still count
            void_match_of(before, account, reason or _("The organiser entered the result."))
        rewrite(season, before, wanted)
        return
    card = boards_of(before.id) if was_played and wanted.totals == before.totals else []
    played_at = checked_time(report.played_at, timezone.now(), official=True)
    _write_card(
        season, account, before, wanted, card, reason, played_at or time_of_result(season, before)
    )


def _write_card(
    season: Season,
    account: Account,
    before: FixtureState,
    wanted: Meeting,
    card: Sequence[Line],
    reason: str,
    played_at: datetime,
) -> None:
    why = reason or _("The organiser entered the result.")
    count_card(season, before, card, account, why, played_at)
    rewrite(season, before, wanted)
    Fixture.objects.filter(pk=before.id).update(
        card="confirmed" if card else "",
        played_at=played_at if wanted.outcome == "played" else None,
    )


def _follow_up(
    season: Season, account: Account, before: FixtureState, reason: str, **facts: Any
) -> FixtureState:
    after = get_fixture(before.id)
    if season.league.system.winners_advance and before.round < len(season.rounds):
        play_off = _unseat_play_off(season, before, after)
        _advance_again(season, before, after, play_off)
        _redraw_play_off(Season(season.league, at_desk=True), before, after, play_off)
    note_result(season, account, before, after, reason, **facts)
    return after


def note_result(
    season: Season,
    account: Account,
    before: FixtureState,
    after: FixtureState,
    reason: str,
    **facts: Any,
) -> None:
    facts |= {"round": before.round, "before": _summary(before), "after": _summary(after)}
    note_entries(season, account, "result", before.entries, reason, **facts)


def is_same(before: FixtureState, wanted: Meeting, report: Report) -> bool:
    has = (before.outcome, before.absent, before.totals, before.stopped)
    wants = (wanted.outcome, wanted.absent, wanted.totals, report.stopped)
    return (
        has == wants
        and not before.awaits_confirming
        and report.played_at in (None, before.played_at)
    )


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
        usual = usual_time(season, before.date, before.outcome == "postponed", before.starts_at)
        played_at = report.played_at or before.played_at or usual
        order = order_for(
            season, wanted.present, _who_played(before), kind="sheet", played_at=played_at
        )
        match = create_managed(account.player, order).match.pk
    totals = side_totals(season, wanted.entries, report.totals)
    write_managed_result(match, account, totals, report.stopped, reason)
    return match


def _who_played(fixture: FixtureState) -> dict[UUID, list[Any]]:
    """By entry. A pair may have changed a partner since."""
    if not (fixture.match and fixture.outcome == "played"):
        return {}
    seated = list(Seat.objects.filter(match=fixture.match).values_list("player", flat=True))
    return {entry: seated[i :: len(fixture.present)] for i, entry in enumerate(fixture.present)}


def _advance_again(
    season: Season, before: FixtureState, after: FixtureState, play_off: FixtureState | None
) -> None:
    """Puts a knockout's new winner in the old one's place."""
    if before.winner == after.winner:
        return
    if not after.is_settled:
        raise NextRoundPlayed(_("The next round is drawn. Undo it before clearing this result."))
    number, position = before.round + 1, before.position // 2
    candidates = [f for f in season.in_round(number) if f != play_off]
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
        redrawn = drawn(season, number, following.position, entries)
        rewrite(season, following, redrawn, but_for_withdrawal="pending" if redrawn.absent else "")
    elif following:
        Fixture.objects.filter(pk=following.id).delete()
    elif entries:
        add_fixtures(season, [drawn(season, number, position, entries)])


def _unseat_play_off(
    season: Season, before: FixtureState, after: FixtureState
) -> FixtureState | None:
    """The match for third place, if a semi-final has another winner. One of its two moves up."""
    is_semi = season.league.third_place and len(season.in_round(before.round)) == 2
    following = (
        season.in_round(before.round + 1) if is_semi and before.winner != after.winner else []
    )
    play_off = next((fixture for fixture in following if fixture.position == 1), None)
    if play_off and season.has_begun(play_off):
        raise NextRoundPlayed(_("The match for third place has begun, so this result must stand."))
    if play_off:
        Side.objects.filter(fixture=play_off.id).delete()
    return play_off


def _redraw_play_off(
    season: Season, before: FixtureState, after: FixtureState, old: FixtureState | None
) -> None:
    if before.winner == after.winner or not season.league.third_place:
        return
    number, earlier = before.round + 1, [f for f in season.fixtures if f.round <= before.round]
    progress = replace(season.progress(), rounds=before.round, meetings=earlier)
    losers = season.league.system.play_off(progress)
    if old and losers:
        redrawn = drawn(season, number, 1, losers)
        rewrite(season, old, redrawn, but_for_withdrawal="pending" if redrawn.absent else "")
    elif old:
        Fixture.objects.filter(pk=old.id).delete()
    elif losers:
        add_fixtures(season, [drawn(season, number, 1, losers)])


def _summary(fixture: FixtureState) -> dict[str, Any]:
    absent = [entry in fixture.absent for entry in fixture.entries]
    return {
        "outcome": fixture.outcome,
        "totals": fixture.totals,
        "absent": absent,
        "stopped": fixture.stopped,
        "card": fixture.card if fixture.awaits_confirming or fixture.totals else None,
        "played_at": fixture.played_at and fixture.played_at.isoformat(),
    }
