"""Leaving a league, and coming back to it."""

from copy import copy
from uuid import UUID

from django.utils.translation import gettext as _

from leagues.entries.latecomers import add_catch_ups, missed_while_away, require_open_to_latecomers
from leagues.entries.places import (
    Places,
    leave_other_lists,
    lock_stage,
    review_places,
)
from leagues.entries.withdrawal_changes import changed_by_reinstating, changed_by_withdrawing
from leagues.fixtures.submissions import tell_of_replaced
from leagues.fixtures.writing import rewrite, void_match_of
from leagues.formats.results import Meeting
from leagues.models import Entry
from leagues.season.history import note_entries
from leagues.season.locks import desk_step, lock_matches
from leagues.season.season import Season
from players.models import Account


@desk_step()
def withdraw(season: Season, account: Account, entry_id: UUID, reason: str = "") -> Entry:
    entry = season.entry(entry_id)
    if entry.withdrawn:
        return entry
    lock_matches(season, sides__entry=entry_id)
    changes = changed_by_withdrawing(season, entry_id)
    for before, after in changes:
        void_match_of(before, account, reason or _("A player withdrew from the league."))
        if entry_id not in after.entries:
            entry.freed_seats[str(before.id)] = before.entries.index(entry_id)
        rewrite(season, before, after, but_for_withdrawal=_unless_open(after, before.outcome))
    tell_of_replaced(season, account, [before.id for before, _after in changes])
    entry.withdrawn = True
    entry.save()
    note_entries(season, account, "withdrew", [entry_id], reason)
    review_places(season.league, account)
    return entry


@desk_step()
def reinstate(season: Season, account: Account, entry_id: UUID, reason: str = "") -> Entry:
    entry = season.entry(entry_id)
    if not entry.withdrawn:
        return entry
    lock_stage(season.league)
    require_may_return(season, entry)
    if not season.fixtures_of(entry_id):
        require_open_to_latecomers(season)
    changes = changed_by_reinstating(season, entry_id)
    for before, after in changes:
        still = _unless_open(after, before.but_for_withdrawal)
        rewrite(season, before, after, but_for_withdrawal=still)
    tell_of_replaced(season, account, [before.id for before, _after in changes])
    entry.withdrawn, entry.freed_seats = False, {}
    entry.save()
    leave_other_lists(season.league, entry.player_ids)
    add_catch_ups(season, missed_while_away(season, entry_id))
    note_entries(season, account, "reinstated", [entry_id], reason)
    return entry


def require_may_return(season: Season, entry: Entry) -> None:
    """A team may come back although one of its squad is gone for good."""
    staying = {player.pk for player in entry.players if not player.is_gone_for_good}
    entrant = season.league.get_entry_kind().entrant(entry, staying)
    returning = copy(entry)
    returning.withdrawn = False
    if refusal := Places(season, [entrant], own=returning).why_not(entrant):
        raise refusal


def _unless_open(meeting: Meeting, outcome: str) -> str:
    return outcome if meeting.is_settled else ""
