"""The people in a file of results or teams, and the entries and members that it adds."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar
from uuid import UUID

from django.utils.translation import gettext as _

from leagues.entries.places import Places
from leagues.models import Entry
from leagues.season.history import note
from leagues.season.season import Season
from leagues.spreadsheets.cells import JOINT
from leagues.spreadsheets.directory import LONGEST_CELL, Directory
from leagues.spreadsheets.importer import Plan
from leagues.spreadsheets.offers import Offers, Unanswered
from leagues.spreadsheets.sources import NEW, BadRow, Remark, Source
from players.models import Account, Membership, Player
from players.names import search_form
from players.services.initials import apply_initials
from players.services.names import new_player

NAMED_ONE_BY_ONE = 10
NAMES_QUOTED = 20
Found = TypeVar("Found")


class People:
    def __init__(self, season: Season, plan: Plan, source: Source) -> None:
        self._season, self._plan, self.directory = season, plan, Directory(season)
        members = self.directory.members
        self._offers = Offers(source, members, {member.number for member in members})
        self._last_number = max((member.number for member in members), default=0)
        self._found: dict[str, Entry] = {}
        self._joining: dict[str, Membership] = {}
        self.new_members: dict[UUID, Membership] = {}  # by player
        self.newcomers: list[Entry] = []
        self._first_lines: dict[UUID, int] = {}  # by newcomer

    def entry(self, line: int, text: str) -> Entry:
        if text not in self._found:
            self._found[text] = self.directory.find(text, partial(self._stranger, line))
        entry, entries = self._found[text], self._season.entries
        if entry.pk not in entries:
            if self._season.rounds and not self._season.league.get_format().takes_latecomers:
                message = _("%(name)s is not in this knockout, which is drawn already.")
                raise BadRow(message, name=self.directory.name_of(entry))
            entry.seed, entries[entry.pk] = len(entries) + 1, entry
            self.newcomers.append(entry)
            self._first_lines[entry.pk] = line
        return entry

    def check_places(self) -> None:
        """A newcomer whom the file lists as withdrawn takes no place, and so needs none."""
        playing = [entry for entry in self.newcomers if not entry.withdrawn]
        places = Places(self._season, [entry.player_ids for entry in playing])
        for entry in playing:
            if refusal := places.why_not(entry.player_ids):
                self._plan.table.problems.append(Remark(self._first_lines[entry.pk], str(refusal)))

    def entries(self, names: Sequence[tuple[int, str]]) -> list[Entry]:
        return _each(partial(self.entry, line, text) for line, text in names)

    def people(self, line: int, names: Sequence[str]) -> list[Player]:
        find, stranger = self.directory.person, partial(self._stranger, line)
        return _each(partial(find, name[:LONGEST_CELL], stranger) for name in names)

    def namesake(self, name: str) -> Player:
        """A new member, whoever else has the name."""
        return self._new_member(name.replace(JOINT, " ")).player

    def report(self) -> None:
        plan, questions = self._plan, self._offers.questions
        plan.questions = questions
        plan.table.notes += self._offers.notes()
        unknown = [question for question in questions if question.answer is None]
        strangers = [question for question in unknown if not question.offered]
        if len(strangers) > NAMED_ONE_BY_ONE:
            text = _("These are no members: %(names)s.") % _quoted([q.name for q in strangers])
            plan.table.problems.append(Remark(None, text, "add-members"))
            unknown = [question for question in unknown if question.offered]
        for question in unknown:
            if question.offered:
                text, choice = _("“%(name)s” is no member, but may be %(members)s."), "same"
            else:
                text, choice = _("“%(name)s” is no member or entry here."), "add-members"
            plan.table.problems.append(question.remark(text, choice))
        if names := [member.label for member in self.new_members.values()]:
            plan.note(None, _("These become members of the club: %(names)s.") % _quoted(names))
        if names := [self.directory.name_of(entry) for entry in self.newcomers]:
            plan.note(None, _("These get an entry in the league: %(names)s.") % _quoted(names))

    def add_members(self, account: Account) -> None:
        """With the club locked."""
        if joining := self.new_members.values():
            Player.objects.bulk_create(member.player for member in joining)
            Membership.objects.bulk_create(joining)
            apply_initials(self._season.league.club)
            note(self._season.league.club, account, "member_added", list(self.new_members))

    def _stranger(self, line: int, name: str) -> Player:
        answer = self._offers.ask(line, name).answer
        if answer is None:
            raise Unanswered
        if answer != NEW:
            return self._offers.member(answer).player
        if (key := search_form(name)) not in self._joining:
            self._joining[key] = self._new_member(name)
        return self._joining[key].player

    def _new_member(self, name: str) -> Membership:
        player, club = new_player(name), self._season.league.club
        self._last_number += 1
        member = Membership(
            club=club, player=player, number=self._last_number, club_name=player.name
        )
        self.new_members[player.pk] = member
        return member


def _each(lookups: Iterable[Callable[[], Found]]) -> list[Found]:
    """Every name is looked up before any fails, so that all are asked about at once."""
    found, failure = [], None
    for look_up in lookups:
        try:
            found.append(look_up())
        except Unanswered as error:
            failure = error
    if failure:
        raise failure
    return found


def _quoted(names: Sequence[str]) -> dict[str, str]:
    rest = [f"… ({len(names)})"] if names[NAMES_QUOTED:] else []
    return {"names": ", ".join([*(name[:100] for name in names[:NAMES_QUOTED]), *rest])}
