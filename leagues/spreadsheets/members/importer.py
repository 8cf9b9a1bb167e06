"""Importing a club's members."""

import re
from collections import Counter
from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from conventions.bulk import NewRows
from leagues.season.audiences import Step, tell_of_step
from leagues.season.history import club_stamp, note
from leagues.season.limits import require_room_for_members
from leagues.season.locks import lock_club, require_organiser
from leagues.spreadsheets.cells import is_nothing, plain, read_number
from leagues.spreadsheets.importer import Importer
from leagues.spreadsheets.layouts import Row
from leagues.spreadsheets.members.roll import Listed, Roll
from leagues.spreadsheets.members.rows import name_in
from leagues.spreadsheets.offers import Offers
from leagues.spreadsheets.sources import BadFile, BadRow, Remark, Source
from leagues.spreadsheets.tables import MEMBERS
from players.models import Account, Club, Membership, Player
from players.names import search_form
from players.services.initials import apply_initials
from players.services.names import clean_name


class MemberImporter(Importer):
    layout = MEMBERS

    def __init__(self, account: Account, club: Club, source: Source) -> None:
        require_organiser(account, club.pk)
        super().__init__(account, source)
        self._club = club

    def read_rows(self) -> None:
        plan, listed = self.plan, []
        for line, row in plan.table.rows:
            with plan.checking(line):
                listed.append(_read(line, row))
        self._roll = Roll(self.account, self._club, plan, listed)
        if "patronymic" in plan.table.proposal.columns:
            listed = self._as_known(listed, plan.table.rows)
        plan.trust({person.line for person in listed if self._roll.named(person.name)})
        self._require_real_numbers(listed)
        # Numbered rows first: a name alone can mean only a member whom no number has claimed.
        for person in sorted(self._ask_about(listed), key=lambda person: person.number is None):
            with plan.checking(person.line):
                self._roll.place(person)
        require_room_for_members(self._club, len(self._roll.added))

    def _as_known(self, listed: list[Listed], rows: list[tuple[int, Row]]) -> list[Listed]:
        """The club may know somebody without the patronymic that the file gives."""
        short = {line: name_in(row, with_patronymic=False) for line, row in rows}
        bearers, named = Counter(map(search_form, short.values())), self._roll.named

        def as_known(person: Listed) -> Listed:
            numbers = named(name := short[person.line])
            is_only = person.number is None and bearers[search_form(name)] == 1
            is_them = numbers and (is_only or person.number in numbers) and not named(person.name)
            return person._replace(name=name) if is_them else person

        return list(map(as_known, listed))

    def _require_real_numbers(self, listed: list[Listed]) -> None:
        """A column that only counts the rows would make every member a stranger."""
        proposal, roll = self.plan.table.proposal, self._roll
        if self.source.columns or "number" not in proposal.columns:
            return
        title = proposal.title_of(proposal.columns["number"][0])
        numbers = [person.number for person in listed]
        is_running = numbers == list(range(1, len(numbers) + 1))
        is_said = self.layout.is_plain(title) and plain(title) not in ("no", "#")
        for person in listed if is_running or not is_said else ():
            own = roll.named(person.name)
            if person.number is None or person.number in own:
                continue
            is_anothers = person.number in roll.by_number and not roll.is_like_holder(person)
            if (is_running and is_anothers) or (not is_said and not own.issubset(numbers)):
                text = _(
                    "The numbers under “%(title)s” are not the club's. "
                    "If they only count the rows, take that column for nothing."
                )
                remark = Remark(person.line, text % {"title": title}, "column")
                raise BadFile([remark._replace(answers=(("column", "number="),))])

    def _ask_about(self, listed: list[Listed]) -> Iterator[Listed]:
        """Gives those who are beyond doubt, by the name and number that the club has for them."""
        plan, roll = self.plan, self._roll
        claimed = {number for person in listed for number in roll.named(person.name)}
        offers = Offers(self.source, roll.by_number.values(), roll.by_number.keys() - claimed)
        for person in listed:
            if offers.is_idle or roll.named(person.name) or roll.has_left(person.name):
                yield person
                continue
            question = offers.ask(person.line, person.name, person.number)
            if isinstance(question.answer, int):
                with plan.checking(person.line):
                    member = offers.member(question.answer)
                    yield person._replace(name=member.club_name, number=member.number)
            elif question.answer or not question.offered:
                yield person
            else:
                text = _("“%(name)s” may be %(members)s. Say who it is.")
                plan.table.problems.append(question.remark(text, "same"))
        plan.questions = [question for question in offers.questions if question.offered]
        plan.table.notes += offers.notes()

    def basis(self) -> object:
        return club_stamp(self._club)

    def prepare(self) -> None:
        self._new = (
            NewRows.of(Player, self._roll.newcomers),
            NewRows.of(Membership, self._roll.added),
        )

    def lock(self) -> None:
        lock_club(self._club.pk)

    def write(self) -> None:
        roll = self._roll
        self._club.former_members.filter(pk__in=[former.pk for former in roll.returned]).delete()
        for rows in self._new:
            rows.insert()
        apply_initials(self._club)
        Membership.objects.bulk_create(
            roll.changed, update_conflicts=True, update_fields=["email"], unique_fields=["id"]
        )
        for action, members in ("member_added", roll.added), ("member_changed", roll.changed):
            tell_of_step(action, self.account, Step(self._club, [m.player_id for m in members]))
        note(self._club, self.account, "members_imported", count=self.plan.changes)


def _read(line: int, row: Row) -> Listed:
    name, email = name_in(row), re.sub(r"^(mailto:|<)|>$", "", row["email"])
    if not any(map(str.isalnum, name)):
        raise BadRow(_("The name is missing."))
    try:
        if email := "" if is_nothing(email) else email:
            validate_email(email if len(email) <= 254 else "")
    except ValidationError:
        raise BadRow(_("“%(text)s” is not an e-mail address."), text=email[:80]) from None
    number = None if is_nothing(row["number"]) else read_number(row["number"], _("The number"))
    return Listed(line, clean_name(name), number, email)
