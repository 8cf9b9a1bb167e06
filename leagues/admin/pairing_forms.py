"""Pairing a round, from who is here tonight or by hand."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from leagues.admin.step_forms import SeasonForm, date_field
from leagues.services.pairing import HandPick
from leagues.services.rounds import pair_round

PRESENCE = [("here", _("Here")), ("excused", _("Excused")), ("absent", _("Absent"))]


class PairForm(SeasonForm):
    template = "admin/leagues/pair.html"
    date = date_field()

    def prepare(self) -> None:
        self.title = self.button = _("Pair round %(number)s") % {"number": self.number}
        self.initial["date"] = timezone.localdate()
        for entry in sorted(self.season.active, key=self.season.labels.__getitem__):
            if field := self.entry_field(self.season.labels[entry]):
                self.fields[str(entry)] = field

    def entry_field(self, label: str) -> forms.Field | None:
        if self.league.format not in ("swiss", "tables"):
            return None
        # Not required: a co-organiser may have entered a latecomer since the page was opened.
        return forms.ChoiceField(
            label=label, choices=PRESENCE, initial="here", required=False, widget=forms.RadioSelect
        )

    def entry_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "date"]

    def entries_by_answer(self) -> defaultdict[Any, list[UUID]]:
        grouped = defaultdict(list)
        for entry in self.season.active:
            grouped[self.cleaned_data.get(str(entry))].append(entry)
        return grouped

    def pairing(self) -> dict[str, Any]:
        grouped = self.entries_by_answer()
        return {"excused": grouped["excused"], "absent": grouped["absent"]}

    def save(self) -> None:
        date = self.cleaned_data["date"]
        if not pair_round(self.league.pk, self.account, self.number, date=date, **self.pairing()):
            self.warning = _("This round was paired already, and stays as it was.")


class ByHandForm(PairForm):
    by_hand = True

    def entry_field(self, label: str) -> forms.Field:
        tables = [(str(number), number) for number in range(1, len(self.season.active) // 2 + 1)]
        choices = [("", _("Not playing")), *tables, ("bye", _("Bye")), ("excused", _("Excused"))]
        return forms.ChoiceField(label=label, choices=choices, required=False)

    def clean(self) -> None:
        for table, entries in self.entries_by_answer().items():
            if table and table.isdigit() and not 2 <= len(entries) <= self.league.entries_a_table:
                message = _("Table %(table)s has %(count)s, which does not make a fixture here.")
                self.add_error(str(entries[0]), message % {"table": table, "count": len(entries)})

    def pairing(self) -> dict[str, Any]:
        grouped = self.entries_by_answer()
        tables = sorted((table for table in grouped if table and table.isdigit()), key=int)
        alone = [HandPick([entry], "bye") for entry in grouped["bye"]]
        alone += [HandPick([entry], "excused") for entry in grouped["excused"]]
        return {"fixtures": [*(HandPick(grouped[table]) for table in tables), *alone]}
