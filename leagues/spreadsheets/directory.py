"""Who a spreadsheet's cell means: a number, a name, both as `Ivan Petrov (#7)`, or two of those."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import permutations

from django.utils.translation import gettext as _

from leagues.models import Entry
from leagues.season.season import Season
from leagues.spreadsheets.cells import JOINT, as_number
from leagues.spreadsheets.results.scores import as_outcome
from leagues.spreadsheets.sources import BadRow
from players.models import Player
from players.names import search_form
from players.queries.clubs import club_names, former_members_of, members_of

_NUMBER_IN_LABEL = re.compile(r"(.*)\(#([0-9]{1,9})\)")
# The plainest first, since a name may have any of the later ones in it.
_BETWEEN_PARTNERS = [JOINT, "&", "/", r"\+", " (?:and|и) ", ";", ",", " [-–—] ", "[-–—]"]
LONGEST_CELL = 400

Stranger = Callable[[str], Player]  # says who an unknown name is, or raises


class Directory:
    """Gives the league's entries and, unsaved, one for anybody who could still be entered."""

    def __init__(self, season: Season, *, is_for_export: bool = False) -> None:
        """An export needs only the entries and their namesakes, which are quicker to read."""
        league, entries = season.league, list(season.entries.values())
        self._league, self._club_names = league, club_names(league.club_id)
        self._entry_of = {player.pk: entry for entry in entries for player in entry.players}
        members = members_of(league.club)
        if is_for_export:
            own = {search_form(self._name(p)) for entry in entries for p in entry.players}
            alike = [pk for pk, name in self._club_names.items() if search_form(name) in own]
            members = members.filter(player__in=alike)
        self.members = list(members)
        self._by_number = {member.number: member.player for member in self.members}
        here = {player.pk: player for entry in entries for player in entry.players}
        here |= {member.player_id: member.player for member in self.members}
        left = []
        for former in former_members_of(league.club):
            if former.player_id in here or not former.left_by_itself:
                left.append(former.player)
                if former.number is not None:
                    self._by_number.setdefault(former.number, former.player)
        self._numbers = {player.pk: number for number, player in self._by_number.items()}
        # The club's own names come first, then public ones, and last those who have left.
        self._names: list[defaultdict[str, list[Player]]] = [defaultdict(list) for _n in range(3)]
        for player in here.values():
            self._names[0][search_form(self._name(player))].append(player)
            self._names[1][search_form(player.shown_name)].append(player)
        for player in left:
            self._names[2][search_form(self._name(player))].append(player)
        for entry in entries:
            for player in entry.players:
                if self._is_unclear(player) and player.pk not in self._numbers:
                    self._names[0][search_form(self.cell_of(player))].append(player)

    def name_of(self, entry: Entry) -> str:
        return entry.name or " & ".join(map(self._shown_name, entry.players))

    def knows(self, text: str) -> bool:
        return bool(self._named(text))

    def bearers(self, name: str) -> list[Player]:
        """All who have that name, by their numbers."""
        return sorted(self._named(name), key=lambda player: self._numbers.get(player.pk, 0))

    def is_numbered(self, text: str) -> bool:
        return self._number_in(text) is not None

    def find(self, text: str, stranger: Stranger) -> Entry:
        text = text[:LONGEST_CELL]
        if not self._league.get_entry_kind().has_partner:
            return self._entry(self.person(text, stranger))
        if not self._named(text):
            ways = list(_as_two(text))
            known = (two for two in ways if all(map(self._is_known, two)))
            if two := next(known, ways[0] if ways else None):
                return self._entry(*self._partners(two, stranger))
        player = self.person(text, stranger)
        if player.pk not in self._entry_of:
            message = _("%(name)s is in no pair here. Write both partners, as Anna & Boris.")
            raise BadRow(message, name=self._shown_name(player))
        return self._entry_of[player.pk]

    def cell_for(self, entry: Entry) -> str:
        """The name, with a number only where `find` would need it."""
        return entry.name or " & ".join(map(self.cell_of, entry.players))

    def _name(self, player: Player) -> str:
        return self._club_names.get(player.pk, player.name)

    def _shown_name(self, player: Player) -> str:
        """For a message. A file holds `_name`, so that it imports under any language."""
        return self._club_names.get(player.pk, player.shown_name)

    def _is_unclear(self, player: Player) -> bool:
        name = self._name(player)
        is_odd = as_number(name) is not None or _NUMBER_IN_LABEL.fullmatch(name) or as_outcome(name)
        return bool(is_odd) or len(self._names[0][search_form(name)]) > 1

    def cell_of(self, player: Player) -> str:
        name = self._name(player)
        if not self._is_unclear(player):
            return name
        if player.pk in self._numbers:
            return f"{name} (#{self._numbers[player.pk]})"
        return f"{name} [{player.pk.hex[:4]}]"  # such as two deleted players

    def _named(self, text: str) -> list[Player]:
        """The parts of a name that has several columns may be in any order."""
        parts = text.split(JOINT)
        keys = [
            search_form(" ".join(p)) for p in (permutations(parts) if not parts[3:] else [parts])
        ]
        return next((names[key] for names in self._names for key in keys if names.get(key)), [])

    def _is_known(self, text: str) -> bool:
        return self._number_in(text) in self._by_number or self.knows(text)

    def _number_in(self, text: str) -> int | None:
        label = _NUMBER_IN_LABEL.fullmatch(text)
        return int(label[2]) if label else as_number(text)

    def person(self, text: str, stranger: Stranger) -> Player:
        if (number := self._number_in(text)) is not None and number in self._by_number:
            player, label = self._by_number[number], _NUMBER_IN_LABEL.fullmatch(text)
            names = self._name(player), player.name
            if label and search_form(label[1]) not in map(search_form, names):
                raise BadRow(_("This number belongs to %(member)s."), member=names[0])
            return player
        found = self._named(text)
        if found[1:]:
            numbers = ", ".join(str(self._numbers.get(player.pk, "?")) for player in found[:10])
            message = _("Several members are called “%(text)s”. Use a number: %(numbers)s.")
            raise ValueError(message % {"text": text, "numbers": numbers})
        if not found and as_number(text) is not None:
            raise BadRow(_("No member has the number %(number)s."), number=number)
        return found[0] if found else stranger(text.replace(JOINT, " "))

    def _partners(self, two: tuple[str, str], stranger: Stranger) -> list[Player]:
        # A number after both names may be either one's.
        label = _NUMBER_IN_LABEL.fullmatch(two[1])
        holder = self._by_number.get(int(label[2])) if label else None
        if label and holder and (entry := self._entry_of.get(holder.pk)):
            whole = search_form(f"{two[0]} & {label[1]}")
            in_file = " & ".join(map(self._name, entry.players))
            if whole in map(search_form, (in_file, self.name_of(entry), str(entry))):
                return entry.players
        one, other = (set(self._named(text)) for text in two)
        entries = {self._entry_of[player.pk] for player in one if player.pk in self._entry_of}
        fitting = [
            e for e in entries if any(a in one and b in other for a, b in permutations(e.players))
        ]
        if len(fitting) == 1:  # the partner tells which namesake it is
            return fitting[0].players
        people, failure = [], None
        for text in two:  # both, so that each unknown name is asked about at once
            try:
                people.append(self.person(text, stranger))
            except ValueError as error:
                failure = failure or error
        if failure:
            raise failure
        return people

    def _entry(self, player: Player, partner: Player | None = None) -> Entry:
        players = [player, partner] if partner else [player]
        if player == partner:
            raise BadRow(_("An entry here is two different members."))
        for known in (self._entry_of[p.pk] for p in players if p.pk in self._entry_of):
            if set(known.players) != set(players):
                raise BadRow(_("One of these two plays in %(pair)s."), pair=self.name_of(known))
            return known
        entry = Entry(league=self._league, player=player, partner=partner)
        self._entry_of |= dict.fromkeys((p.pk for p in players), entry)
        return entry


def _as_two(text: str) -> Iterator[tuple[str, str]]:
    for between in _BETWEEN_PARTNERS:
        for found in re.finditer(between, text):
            one, other = text[: found.start()].strip(), text[found.end() :].strip()
            if one and other:
                yield one, other
