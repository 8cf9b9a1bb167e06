"""Importing a club's members."""

from collections import defaultdict
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from conventions.bulk import insert_objects
from leagues.queries.history import club_stamp
from leagues.services.desk import lock_club, note, require_organiser
from leagues.services.imports import Action, Importer, Plan, Planned
from leagues.services.limits import require_room_for_members
from leagues.services.members import may_bring_back
from leagues.spreadsheets.cells import read_number
from leagues.spreadsheets.sources import Remark, Source
from leagues.spreadsheets.tables import MEMBERS, Table
from players.models import Account, Club, FormerMember, Membership, Player
from players.names import search_form
from players.queries.clubs import former_members_of, members_of
from players.services.names import clean_name


class Listed(NamedTuple):
    line: int
    name: str
    number: int | None
    email: str


def import_members(
    account: Account,
    club: Club,
    source: Source,
    *,
    dry_run: bool = False,
    table: Table | None = None,
) -> Plan:
    return MemberImporter(account, club, source, table).run(dry_run)


class MemberImporter(Importer):
    layout = MEMBERS

    def __init__(
        self, account: Account, club: Club, source: Source, table: Table | None = None
    ) -> None:
        require_organiser(account, club.pk)
        super().__init__(account, source, table)
        self._club = club

    def read_rows(self) -> None:
        plan, listed = self.plan, []
        for line, row in plan.table.rows:
            with plan.checking(line):
                listed.append(_read(line, row))
        self._roll = _Roll(self.account, self._club, plan, listed)
        # Numbered rows first: a name alone can mean only a member whom no number has claimed.
        for person in sorted(listed, key=lambda person: person.number is None):
            with plan.checking(person.line):
                self._roll.place(person)
        require_room_for_members(self._club, len(self._roll.added))

    def basis(self) -> object:
        return club_stamp(self._club)

    def lock(self) -> None:
        lock_club(self._club.pk)

    def write(self) -> None:
        roll = self._roll
        insert_objects(roll.newcomers)
        self._club.former_members.filter(pk__in=[former.pk for former in roll.returned]).delete()
        insert_objects(roll.added)
        Membership.objects.bulk_create(
            roll.changed, update_conflicts=True, update_fields=["email"], unique_fields=["id"]
        )
        note(self._club, self.account, "members_imported", count=self.plan.changes)


def _read(line: int, row: dict[str, str]) -> Listed:
    name = f"{row['name']} {row['surname']}".strip()
    if not any(map(str.isalnum, name)):
        raise ValueError(_("The name is missing."))
    try:
        if row["email"]:
            validate_email(row["email"] if len(row["email"]) <= 254 else "")
    except ValidationError:
        raise ValueError(
            _("“%(text)s” is not an e-mail address.") % {"text": row["email"][:80]}
        ) from None
    return Listed(
        line,
        clean_name(name),
        read_number(row["number"], "number") if row["number"] else None,
        row["email"],
    )


class _Roll:
    def __init__(self, account: Account, club: Club, plan: Plan, listed: list[Listed]) -> None:
        self._club, self._plan = club, plan
        self._by_number = {member.number: member for member in members_of(club)}
        self._unclaimed: defaultdict[str, dict[int, Membership]] = defaultdict(dict)
        for number, member in self._by_number.items():
            self._unclaimed[search_form(member.club_name)][number] = member
        # A file may also have a member's public name, if that is nobody's name in the club.
        own_names = set(self._unclaimed)
        for number, member in self._by_number.items():
            if (public := search_form(member.player.name)) not in own_names:
                self._unclaimed[public][number] = member
        self._left: defaultdict[str, list[FormerMember]] = defaultdict(list)
        for former in former_members_of(club):
            self._left[search_form(former.club_name)].append(former)
        self._account, self._listed_numbers = account, {person.number for person in listed}
        self._last_number = max([0, *self._by_number, *(person.number or 0 for person in listed)])
        self._lines: dict[object, int] = {}
        self.added: list[Membership] = []
        self.newcomers: list[Player] = []
        self.returned: list[FormerMember] = []
        self.changed: list[Membership] = []

    def place(self, person: Listed) -> None:
        key = search_form(person.name)
        first = self._lines.setdefault(key if person.number is None else person.number, person.line)
        if first != person.line and person.number is None:
            raise ValueError(
                _("Line %(line)s has this name too. If they are two people, give each a number.")
                % {"line": first}
            )
        if first != person.line:
            raise ValueError(_("Line %(line)s has this number too.") % {"line": first})
        action: Action = "unchanged"
        member = self._existing(person, self._unclaimed[key])
        if member is None:
            member, action = self._add(person), "new"
            if self._unclaimed[key]:
                self._plan.table.notes.append(
                    Remark(person.line, _("A member with another number has this name too."))
                )
        elif person.email and person.email.casefold() != member.email.casefold():
            member.email, action = person.email, "changed"
            self.changed.append(member)
        for name in (member.club_name, member.player.name):
            self._unclaimed[search_form(name)].pop(member.number, None)
        self._plan.rows.append(
            Planned(person.line, action, f"{member.label} {member.email}".strip())
        )

    def _existing(self, person: Listed, namesakes: dict[int, Membership]) -> Membership | None:
        if person.number is not None:
            holder = self._by_number.get(person.number)
            if holder and person.number not in namesakes:
                raise ValueError(_("This number belongs to %(member)s.") % {"member": holder.label})
            return holder
        found = list(namesakes.values())
        found = [
            m for m in found if person.email and m.email.casefold() == person.email.casefold()
        ] or found
        has_other_address = any(
            m.email and person.email and m.email.casefold() != person.email.casefold()
            for m in found
        )
        if found[1:] or has_other_address:
            raise ValueError(
                _("This could be %(members)s, or somebody else. Give a number.")
                % {"members": ", ".join(member.label for member in found[:5])}
            )
        return found[0] if found else None

    def _add(self, person: Listed) -> Membership:
        member = Membership(club=self._club, club_name=person.name, email=person.email)
        number = person.number
        if former := self._returning(person):
            member.player, member.email = former.player, person.email or former.email
            taken = {*self._by_number, *self._listed_numbers, *(m.number for m in self.added)}
            if number is None and former.number not in taken:
                number = former.number
        else:
            member.player = Player()
            member.player.set_name(person.name)
            self.newcomers.append(member.player)
        member.number = self._last_number + 1 if number is None else number
        self._last_number = max(self._last_number, member.number)
        self.added.append(member)
        return member

    def _returning(self, person: Listed) -> FormerMember | None:
        """The one of that name who left, so that they do not start again as a new player."""
        left = self._left.get(search_form(person.name), [])
        found = [former for former in left if former.number == person.number] or left
        if len(found) == 1 and may_bring_back(self._account, found[0]):
            left.remove(former := found[0])
            self.returned.append(former)
            text = _("%(name)s had left, and comes back with their results.")
        elif found:
            former, text = None, _("This is a new member, although a %(name)s once left the club.")
        else:
            return None
        self._plan.table.notes.append(Remark(person.line, text % {"name": person.name}))
        return former
