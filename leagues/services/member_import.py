"""Importing a club's members."""

from collections import defaultdict
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils.translation import gettext as _

from leagues.services.desk import lock_club, note, require_organiser
from leagues.services.imports import Action, Plan, Planned
from leagues.spreadsheets.cells import read_number
from leagues.spreadsheets.sources import Remark, Source
from leagues.spreadsheets.tables import MEMBERS, read_table
from players.models import Account, Club, Membership, Player
from players.names import search_form
from players.queries.clubs import members_of
from players.services.names import clean_name


class Listed(NamedTuple):
    line: int
    name: str
    number: int | None
    email: str


def import_members(account: Account, club: Club, source: Source, *, dry_run: bool = False) -> Plan:
    require_organiser(account, club.pk)
    plan, listed = Plan(read_table(source, MEMBERS)), []
    for line, row in plan.table.rows:
        with plan.checking(line):
            listed.append(_read(line, row))
    with transaction.atomic():
        lock_club(club.pk)
        roll = _Roll(club, plan, listed)
        # Numbered rows first: a name alone can mean only a member whom no number has claimed.
        for person in sorted(listed, key=lambda person: person.number is None):
            with plan.checking(person.line):
                roll.place(person)
        plan.require_sound()
        if plan.changes and not dry_run:
            Player.objects.bulk_create([member.player for member in roll.added], batch_size=1000)
            Membership.objects.bulk_create(roll.added, batch_size=1000)
            for member in roll.changed:
                member.save(update_fields=["email"])
            note(club, account, "members_imported", count=plan.changes)
    return plan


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
    def __init__(self, club: Club, plan: Plan, listed: list[Listed]) -> None:
        self._club, self._plan = club, plan
        self._by_number = {member.number: member for member in members_of(club)}
        self._unclaimed: defaultdict[str, dict[int, Membership]] = defaultdict(dict)
        for number, member in self._by_number.items():
            self._unclaimed[search_form(member.player.name)][number] = member
        self._last_number = max([0, *self._by_number, *(person.number or 0 for person in listed)])
        self._lines: dict[object, int] = {}
        self.added: list[Membership] = []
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
        self._unclaimed[key].pop(member.number, None)
        self._plan.rows.append(Planned(person.line, action, f"{member} {member.email}".strip()))

    def _existing(self, person: Listed, namesakes: dict[int, Membership]) -> Membership | None:
        if person.number is not None:
            holder = self._by_number.get(person.number)
            if holder and person.number not in namesakes:
                raise ValueError(_("This number belongs to %(member)s.") % {"member": holder})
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
                % {"members": ", ".join(map(str, found[:5]))}
            )
        return found[0] if found else None

    def _add(self, person: Listed) -> Membership:
        self._last_number += person.number is None
        number = self._last_number if person.number is None else person.number
        player = Player()
        player.set_name(person.name)
        self.added.append(
            Membership(club=self._club, player=player, number=number, email=person.email)
        )
        return self.added[-1]
