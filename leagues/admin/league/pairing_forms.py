"""Pairing a round, from who is here tonight or by hand."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.forms.fields import date_field
from conventions.refusals import Refusal
from leagues.admin.base_forms import LeaguesForm, SeasonForm
from leagues.fixtures.attendance import away_tonight
from leagues.fixtures.pairing import HandPick
from leagues.fixtures.rounds import RoundDraft, pair_round, require_ready_to_pair
from leagues.models import League
from leagues.refusals import WrongRoundNumber
from leagues.season.history import club_stamp
from leagues.season.labels import Label
from leagues.season.limits import MAX_ROUNDS
from leagues.season.season import Season, stamp_of
from players.names import search_form, sort_form

PRESENCE = [("here", _("Here")), ("excused", _("Excused")), ("absent", _("Absent"))]
ALONE = {"bye": _("Bye"), "excused": _("Excused")}


def usual_date(league: League, number: int) -> datetime.date:
    calendar = league.get_calendar()
    by_calendar = calendar.dates(min(number, MAX_ROUNDS)).get(number) if calendar else None
    return by_calendar or league.club.today


class PresenceRadios(forms.RadioSelect):
    """Django's own renders many templates for each entry, which is slow in a large league."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        choice = '<div><label><input type="radio" name="{}" value="{}" required{}> {}</label></div>'
        rows = ((name, mark, " checked" * (mark == value), word) for mark, word in PRESENCE)
        return format_html('<div id="{}">{}</div>', attrs["id"], format_html_join("", choice, rows))


class Pairing(LeaguesForm):
    template = "admin/leagues/rounds/pair.html"
    keeps_draft = True
    out_of_date = _(
        "The entries changed meanwhile, so nothing was paired. Check them, and press again."
    )

    date = date_field()

    def prepare(self) -> None:
        self.title = self.button = _("Pair round %(number)s") % {"number": self.number}
        for season in self.seasons:
            self.initial.setdefault("date", usual_date(season.league, self.number))
            away = away_tonight(season)
            for entry in _by_name(season):
                if field := self.entry_field(season, away.get(entry, "here")):
                    field.label = season.labels[entry]
                    field.help_text = _("has left the club") if season.has_left_club(entry) else ""
                    self.fields[str(entry)] = field

    def require_possible(self) -> None:
        super().require_possible()
        for season in self.seasons:
            if 1 <= self.number <= len(season.rounds):
                raise WrongRoundNumber(_("This round was paired already, and stays as it was."))
            with self.linking_to_results():
                require_ready_to_pair(season, self.number)

    def state(self) -> object:
        return [season.active for season in self.seasons]

    def entry_field(self, season: Season, mark: str) -> forms.Field | None:
        if not season.league.get_format().takes_absences:
            return None
        return forms.ChoiceField(choices=PRESENCE, initial=mark, widget=PresenceRadios)

    def parts(self) -> Iterator[tuple[League, list[forms.BoundField], list[Label]]]:
        """Yields each league, with its entries' fields and those who have left the club."""
        for season in self.seasons:
            fields = [self[str(entry)] for entry in _by_name(season) if str(entry) in self.fields]
            leavers = [season.labels[pk] for pk in season.active if season.has_left_club(pk)]
            yield season.league, fields, leavers

    def entries_by_answer(self, season: Season) -> defaultdict[Any, list[UUID]]:
        grouped = defaultdict(list)
        for entry in season.active:
            grouped[self.cleaned_data.get(str(entry))].append(entry)
        return grouped

    def pairing(self, season: Season) -> dict[str, Any]:
        grouped = self.entries_by_answer(season)
        return {"excused": grouped["excused"], "absent": grouped["absent"]}

    @cached_property
    def drafts(self) -> list[tuple[Season, RoundDraft]]:
        date = self.cleaned_data["date"]
        return [(s, RoundDraft(self.number, date, **self.pairing(s))) for s in self.seasons]

    def work_ahead(self) -> None:
        with suppress(Refusal):  # saving meets it again, and shows it
            for season, draft in self.drafts:
                draft.work_out(season)

    def save(self) -> None:
        for season, draft in self.drafts:
            pair_round(season, self.account, draft)


def _by_name(season: Season) -> list[UUID]:
    return sorted(season.to_pair, key=lambda entry: sort_form(season.labels[entry]))


class PairForm(Pairing, SeasonForm):
    @classmethod
    def stamp(cls, subject: League) -> object:
        return stamp_of(subject), club_stamp(subject.club)


class TableField(forms.CharField):
    """A table's number, or a word for sitting out. A list of every table would be quadratic."""

    def __init__(self) -> None:
        widget = forms.TextInput({"list": "sitting-out", "autocomplete": "off"})
        super().__init__(required=False, max_length=30, widget=widget)

    def clean(self, value: Any) -> int | str:
        text = search_form(super().clean(value))
        if text.isascii() and text.isdigit() and int(text):
            return int(text)
        for outcome, word in {"": "", **ALONE}.items():
            if text in (outcome, search_form(str(word))):
                return outcome
        message = gettext("Type a table's number, “%(bye)s” or “%(excused)s”.")
        raise forms.ValidationError(message % ALONE)


class ByHandForm(PairForm):
    by_hand = True
    words = ALONE

    def entry_field(self, season: Season, mark: str) -> forms.Field:
        return TableField()

    def tables(self) -> dict[int, list[UUID]]:
        grouped = self.entries_by_answer(self.season)
        return {table: grouped[table] for table in sorted(t for t in grouped if isinstance(t, int))}

    def clean(self) -> None:
        league, fewest = self.league, self.league.get_format().fewest_a_table()
        for expected, (table, entries) in enumerate(self.tables().items(), league.first_table):
            if not fewest <= len(entries) <= league.entries_a_table:
                message = _("Table %(table)s has %(count)s, which does not make a fixture here.")
                self.add_error(str(entries[0]), message % {"table": table, "count": len(entries)})
            elif table != expected and not self.errors:
                message = _("Number the tables with no gap: nobody is at table %(table)s.")
                self.add_error(str(entries[0]), message % {"table": expected})

    def pairing(self, season: Season) -> dict[str, Any]:
        grouped = self.entries_by_answer(season)
        picks = [HandPick(entries) for entries in self.tables().values()]
        picks += [HandPick([entry], "bye") for entry in grouped["bye"]]
        picks += [HandPick([entry], "excused") for entry in grouped["excused"]]
        takes_absence = self.league.get_format().takes_absences
        return {"fixtures": picks, "absent": grouped[""] if takes_absence else []}
