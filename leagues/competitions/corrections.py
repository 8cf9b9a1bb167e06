"""What follows from correcting a league after its competition has advanced.

The finals follow their groups: an entry that should not have gone through gives its place to the
one that should, and takes that one's place in the plate. If either has begun, both stay where they
are. Until a cup begins, its seeds follow the order of the group too. A next season is a
competition of its own, and always stands.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace
from itertools import zip_longest
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from conventions.refusals import Refusal
from leagues.competitions.zones import as_it_advanced, has_advanced, stored_zones, zones_among
from leagues.entries.places import those_who_may_hold
from leagues.entries.withdrawals import reinstate, withdraw
from leagues.fixtures.writing import rewrite
from leagues.models import Entrant, Entry, League, Side, Team
from leagues.models.entries import players_of, renumber_seeds
from leagues.models.leagues import LOCK_ORDER
from leagues.season.history import note, note_entries
from leagues.season.locks import AROUND_STEPS, lock_league
from leagues.season.publicity import review_publicity
from leagues.season.season import Season
from leagues.season.settings import require_accounts
from notices.services.gathering import one_step
from players.models import Account


@dataclass
class Mismatch:
    """A place that went to the `wrong` entry of a league, and by its table is the `right` one's."""

    season: Season
    wrong: UUID | None
    right: UUID | None
    obstacle: str = ""  # why it cannot be put right
    zone: str = "through"

    def __str__(self) -> str:
        said, labels = [], self.season.labels
        if self.wrong:
            stays = {
                "through": _("%(name)s stays in the finals, although the table no longer says so."),
                "up": _("%(name)s still goes up, although the table no longer says so."),
                "down": _("%(name)s still goes down, although the table no longer says so."),
            }
            said.append(stays[self.zone] % {"name": labels[self.wrong]})
        if self.right:
            misses = {
                "through": _("%(name)s does not go through."),
                "up": _("%(name)s does not go up."),
                "down": _("%(name)s does not go down."),
            }
            said.append(misses[self.zone] % {"name": labels[self.right]})
        return " ".join([*said, self.obstacle or _("The other entry cannot be entered there.")])


def is_being_corrected(league: League) -> bool:
    return league.is_open and has_advanced(league)


def what_a_correction_does(season: Season) -> list[str]:
    if not has_advanced(season.league):
        return []
    if season.league.role != "group":
        return [_("Next season is made already, so a correction moves nobody up or down.")]
    finals, lines = _Finals(season), []
    for pk in stored_zones(season):
        stays = _("%(name)s stays in the finals, whatever is corrected.")
        goes = _("If a correction puts %(name)s out, the right entry takes that place.")
        lines.append((stays if finals.has_begun(pk) else goes) % {"name": season.labels[pk]})
    return lines


def mismatches(season: Season) -> list[Mismatch]:
    """Compares a reopened league's table with who was moved. It waits for every result."""
    if not is_being_corrected(season.league) or not all(f.is_settled for f in season.fixtures):
        return []
    rows = as_it_advanced(season)
    went, due = stored_zones(season), zones_among(season, rows, has_moved=True)
    found, finals, rank = [], _Finals(season), {row.entry: row.rank for row in rows}
    level = {row.rank for row in rows if not (row.has_left or row.entry in due)}
    for zone in ("through", "up", "down"):
        wrong = [pk for pk in rank if went.get(pk) == zone != due.get(pk)]
        right = [pk for pk in rank if due.get(pk) == zone != went.get(pk)]
        for out, into in zip_longest(sorted(wrong, key=finals.has_begun), right):
            if zone != "through":
                why = _("Next season is made already. To change it, delete it and start it again.")
            elif not (why := finals.obstacle(out, into)) and rank[into] in level:
                why = _("Two entries are level for the place. Part them with a penalty or a bonus.")
            found.append(Mismatch(season, out, into, why, zone))
    return found


class _Finals:
    """The cup and the plate that a group has sent its entries to."""

    def __init__(self, group: Season) -> None:
        self.group = group
        self.leagues = {one.role: Season(one, at_desk=True) for one in _finals_of(group.league)}

    def entry(self, role: str, of: UUID) -> Entry | None:
        """Finds a group's entry again, although it may have a new name, partner or squad there."""
        own = self.group.entries[of]

        def likeness(entry: Entry) -> tuple[bool, int]:
            shared = len({*own.player_ids} & {*entry.player_ids})
            is_most = 2 * shared >= len(own.player_ids)
            return bool(own.name) and own.name == entry.name, shared if is_most else 0

        there = self.leagues[role].entries.values() if role in self.leagues else ()
        return max((one for one in there if any(likeness(one))), key=likeness, default=None)

    def has_begun(self, of: UUID, role: str = "finals") -> bool:
        """A bye is no beginning, but a forfeit is once the next round has been drawn on it."""
        if not (entry := self.entry(role, of)):
            return False
        season = self.leagues[role]
        is_cup = season.league.get_format().winners_advance
        return (
            not season.league.is_open
            or entry.adjustments.exists()
            or any(
                season.holds_a_record(f) or (is_cup and f.absent and f.round < len(season.rounds))
                for f in season.fixtures
                if entry.pk in f.entries
            )
        )

    def obstacle(self, wrong: UUID | None, right: UUID | None) -> str:
        if not (wrong and right):
            return _("There is nobody to change places with.")
        if not self.entry("finals", wrong) or self.entry("finals", right):
            return _("The entries of the finals have been changed by hand.")
        in_plate = self.entry("plate", right)
        for pk, role in [(wrong, "finals"), (right, "plate")]:
            is_free = role == "plate" and in_plate and in_plate.withdrawn
            if self.has_begun(pk, role) and not is_free:
                names = {"name": self.group.labels[pk], "league": self.leagues[role].league}
                return _("%(name)s has already begun in %(league)s.") % names
        return ""

    def _has_left(self, of: UUID) -> bool:
        entries = filter(None, [self.group.entries[of], self.entry("finals", of)])
        return self.group.has_left_club(of) or any(entry.withdrawn for entry in entries)

    def exchange(self, account: Account, wrong: UUID, right: UUID) -> None:
        """Both leave before either is entered, since nobody holds two places in one stage."""
        why = _("The table of %(league)s was corrected.") % {"league": self.group.league}
        moves = [("finals", wrong, right)]
        if (in_plate := self.entry("plate", right)) and not in_plate.withdrawn:
            if self._has_left(wrong):
                withdraw(self.leagues["plate"], account, in_plate.pk, why)
            else:
                moves.append(("plate", right, wrong))
        places = [
            (_Place(self.leagues[role], old), new)
            for role, out, new in moves
            if (old := self.entry(role, out))
        ]
        for place, _new in places:
            place.vacate(account, why)
        for place, new in places:
            place.fill(account, self.group.entrant(new), why)
        Entry.objects.filter(pk=wrong).update(moved="")
        Entry.objects.filter(pk=right).update(moved="through")

    def reseed(self, account: Account, role: str) -> None:
        """Gives the group's places in a cup out again, in the order of its table."""
        season = self.leagues[role]
        if not _follows_its_groups(season):
            return
        found = ((row.rank, self.entry(role, row.entry)) for row in as_it_advanced(self.group))
        ranks = {entry.pk: rank for rank, entry in found if entry and not entry.withdrawn}
        held = [pk for pk in season.entries if pk in ranks]
        due = sorted(held, key=ranks.__getitem__)
        if not (heirs := {old: new for old, new in zip(held, due, strict=True) if old != new}):
            return
        fixtures = [f for f in season.fixtures if heirs.keys() & f.entries]
        before = list(season.entries.values())
        after = [season.entries[heirs.get(pk, pk)] for pk in season.entries]
        facts = season.league.get_entry_kind().reseeding_facts(before, after)
        renumber_seeds(after)
        Side.objects.filter(fixture__in=[fixture.id for fixture in fixtures]).delete()
        for old in fixtures:
            new = replace(old, entries=tuple(heirs.get(pk, pk) for pk in old.entries))
            rewrite(season, old, new, but_for_withdrawal=old.but_for_withdrawal)
        why = _("The table of %(league)s was corrected.") % {"league": self.group.league}
        note(season.league, account, "reseeded", why=why, by_table=True, **facts)


def _follows_its_groups(cup: Season) -> bool:
    """It stops once it has begun, or once an organiser has arranged it by hand."""
    league = cup.league
    if not (league.is_open and league.get_format().winners_advance) or cup.rounds[1:]:
        return False
    arranged = league.changes.filter(action__in=["reseeded", "paired_by_hand", "fixture_moved"])
    is_by_hand = any("by_table" not in change.facts for change in arranged)
    return not (is_by_hand or any(map(cup.holds_a_record, cup.fixtures)))


class _Place:
    """An entry's seed and fixtures, which another entry takes over."""

    def __init__(self, season: Season, entry: Entry) -> None:
        self.season, self.old, self.old_id = season, entry, entry.pk
        self.fixtures = [fixture for fixture in season.fixtures if entry.pk in fixture.entries]

    def vacate(self, account: Account, why: str) -> None:
        players = self.old.player_ids
        note_entries(self.season, account, "entry_removed", [self.old_id], why)
        Side.objects.filter(entry=self.old).delete()
        self.old.delete()
        self.season.forget()
        review_publicity(players)

    def fill(self, account: Account, entrant: Entrant, why: str) -> None:
        season, kind = self.season, self.season.league.get_entry_kind()
        if isinstance(entrant, Team):  # It goes on without a player who is in another squad there.
            entrant = next(iter(those_who_may_hold(season, [entrant])), entrant)
        require_accounts(season.league, players_of(entrant), "players")
        (new,) = kind.insert(kind.checked(season, [entrant]), self.old.seed)
        new.withdrawn, new.freed_seats = self.old.withdrawn, self.old.freed_seats
        new.save(update_fields=["withdrawn", "freed_seats"])
        season.forget()
        note_entries(season, account, "entered", [new.pk], why)

        def renamed(entries: Sequence[UUID]) -> tuple[UUID, ...]:
            return tuple(new.pk if pk == self.old_id else pk for pk in entries)

        for before in self.fixtures:
            after = replace(before, entries=renamed(before.entries), absent=renamed(before.absent))
            rewrite(season, before, after, but_for_withdrawal=before.but_for_withdrawal)
        season.forget()
        if new.withdrawn:
            reinstate(season, account, new.pk, why)
        review_publicity(new.player_ids)


def _finals_of(group: League) -> QuerySet[League]:
    own = League.objects.filter(competition=group.competition_id, role__in=("finals", "plate"))
    return own.order_by(*LOCK_ORDER)


@contextmanager
def _finals_following(season: Season, account: Account) -> Iterator[None]:
    """It also goes round closing the group, which catches a match that was replayed in an app."""
    if not (season.league.role == "group" and is_being_corrected(season.league)):
        yield
        return
    for pk in _finals_of(season.league).values_list("pk", flat=True):
        lock_league(pk)  # before the step takes the locks of matches and ratings
    was_open = copy(season.league)
    yield
    group = Season(was_open, at_desk=True)
    for one in mismatches(group):
        if one.wrong and one.right and not one.obstacle:
            # If the finals refuse the entry, the correction itself is still saved.
            with suppress(Refusal), transaction.atomic(), one_step():
                _Finals(group).exchange(account, one.wrong, one.right)
    group.forget()
    if all(fixture.is_settled for fixture in group.fixtures):
        finals = _Finals(group)
        for role in finals.leagues:
            finals.reseed(account, role)


AROUND_STEPS.append(_finals_following)
