"""Who a spreadsheet's cell means: a number, a name, or both as `Ivan Petrov (#7)`."""

import re
from collections import defaultdict
from uuid import UUID

from django.utils.translation import gettext as _

from leagues.models import Entry
from leagues.queries.seasons import Season
from leagues.spreadsheets.cells import as_number
from players.names import search_form
from players.queries.clubs import club_names, members_of

_NUMBER_IN_LABEL = re.compile(r"(.*)\(#([0-9]{1,9})\)")


class Directory:
    """Holds the league's entries and, unsaved, one for each member who could still be entered."""

    def __init__(self, season: Season) -> None:
        league, entries = season.league, list(season.entries.values())
        entered = {player.pk: entry for entry in entries for player in entry.players}
        self._club_names = club_names(league.club_id)
        self._by_number: dict[int, Entry] = {}
        self._numbers: dict[UUID, int] = {}
        for member in members_of(league.club):
            entry = entered.get(member.player_id)
            if entry is None and not league.is_for_pairs:
                entries.append(entry := Entry(league=league, player=member.player))
            if entry:
                self._by_number[member.number], self._numbers[entry.pk] = entry, member.number
        self._by_name: defaultdict[str, list[Entry]] = defaultdict(list)
        self._by_public_name: defaultdict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._by_name[search_form(self.name_of(entry))].append(entry)
            self._by_public_name[search_form(str(entry))].append(entry)

    def name_of(self, entry: Entry) -> str:
        return " & ".join(self._club_names.get(player.pk, player.name) for player in entry.players)

    def find(self, text: str) -> Entry:
        label = _NUMBER_IN_LABEL.fullmatch(text)
        number = int(label[2]) if label else as_number(text)
        key = search_form(text)
        found = self._by_name.get(key) or self._by_public_name.get(key, [])
        if number is not None and number in self._by_number:
            found = [self._by_number[number]]
            names = (self.name_of(found[0]), str(found[0]))
            if label and search_form(label[1]) not in map(search_form, names):
                raise ValueError(_("This number belongs to %(member)s.") % {"member": names[0]})
        if not found:
            raise ValueError(_("“%(text)s” is no member or entry here.") % {"text": text[:80]})
        if found[1:]:
            numbers = ", ".join(str(self._numbers.get(entry.pk, "?")) for entry in found[:10])
            message = _("Several members are called “%(text)s”. Use a number: %(numbers)s.")
            raise ValueError(message % {"text": text, "numbers": numbers})
        return found[0]

    def cell_for(self, entry: Entry) -> str:
        """The name, with the number only where `find` would need it."""
        name = self.name_of(entry)
        is_clear = (
            len(self._by_name[search_form(name)]) == 1
            and as_number(name) is None
            and not _NUMBER_IN_LABEL.fullmatch(name)
        )
        return (
            name
            if is_clear or entry.pk not in self._numbers
            else f"{name} (#{self._numbers[entry.pk]})"
        )
