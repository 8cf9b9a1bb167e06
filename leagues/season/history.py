"""Writing a club's and a league's history, and reading facts back from it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Q

from leagues.models import Change, Competition, Entry, League
from leagues.season.audiences import Step, tell_of_step
from leagues.season.season import Season
from notices.services.gathering import step_is_automatic
from players.models import Account, Club


def note(
    subject: League | Club,
    account: Account,
    action: str,
    players: Iterable[UUID] = (),
    why: str = "",
    *,
    about: League | Competition | None = None,
    concerns: Sequence[Entry] = (),
    **facts: Any,
) -> None:
    """Writes a line of the history, and tells those whom its row in `TOLD` names.

    A line of a club's history may be `about` a league or a competition. If it `concerns` some
    entries, their players and their opponents can be told.
    """
    players = list(players)
    league = subject if isinstance(subject, League) else None
    if league and league.get_entry_kind().has_partner:
        facts["in_pairs"] = True
    if step_is_automatic():
        facts["automatic"] = True
    Change.objects.create(
        club_id=league.club_id if league else str(subject.pk),
        league=league,
        by_id=account.player_id,
        action=action,
        players=[str(player) for player in players],
        facts=facts,
        why=why,
    )
    concerned = players or [pk for entry in concerns for pk in entry.player_ids]
    step = Step(about or subject, concerned, [entry.pk for entry in concerns], facts, why)
    tell_of_step(action, account, step)


def note_entries(
    season: Season,
    account: Account,
    action: str,
    entries: Iterable[UUID],
    why: str = "",
    **facts: Any,
) -> None:
    own = [season.entries[pk] for pk in entries]
    named = season.league.get_entry_kind().history_facts(own)
    note(season.league, account, action, why=why, concerns=own, **named, **facts)


def differences(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, list[Any]]:
    """For the history: the old and the new value of each thing that changed."""
    return {name: [old, after[name]] for name, old in before.items() if old != after[name]}


def deleted_leagues(club: Club) -> dict[UUID, Change]:
    """Those that have not been restored, by id."""
    deletions = club.changes.filter(action="league_deleted").order_by("pk")
    latest = {UUID(change.facts["id"]): change for change in deletions}
    restored = set(club.leagues.values_list("pk", flat=True))
    return {pk: change for pk, change in latest.items() if pk not in restored}


def was_deleted(league_id: UUID) -> bool:
    return Change.objects.filter(
        league=None, action="league_deleted", facts__id=str(league_id)
    ).exists()


def club_stamp(club: Club, league: League | None = None) -> object:
    """Cheap to read, and different once its members, or that league's entries, have changed."""
    changes = club.changes.filter(Q(league=None) | Q(league=league))
    # A deleted account leaves the club with no line in the history.
    return [rows.count() for rows in (changes, club.memberships, club.former_members)]
