"""A round's results on one screen: a small form for each fixture."""

import hashlib
from collections import defaultdict
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from conventions.admin import refusals_as_errors
from conventions.refusals import Invalid
from games.models.events import MAX_REASON_LENGTH
from games.refusals import StaleVersion
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season
from leagues.services.reports import Report
from leagues.services.results import set_result
from leagues.wording import OUTCOMES
from players.models import Account


class ResultRow(forms.Form):
    """Each field also sends what it first showed, so a row that nobody touched is never written."""

    version = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31)
    stopped = forms.BooleanField(
        label=_("Time was called"), required=False, show_hidden_initial=True
    )
    reason = forms.CharField(
        label=_("Reason for the change"), required=False, max_length=MAX_REASON_LENGTH
    )

    def __init__(self, data: Any, season: Season, fixture: FixtureState) -> None:
        is_alone = len(fixture.entries) == 1
        states = ["bye", "excused", "void"] if is_alone else ["", "postponed", "void"]
        if is_alone and fixture.outcome not in states:
            states.append(fixture.outcome)
        initial = {"version": fixture.version, "stopped": fixture.stopped}
        super().__init__(data, prefix=_prefix(fixture), initial=initial)
        self.fixture, self.is_alone = fixture, is_alone
        self.labels = [season.labels[entry] for entry in fixture.entries]
        shared: dict[str, Any] = {"required": False, "show_hidden_initial": True}
        self.fields["state"] = forms.ChoiceField(
            label=_("The fixture is"),
            choices=[
                (state, capfirst(OUTCOMES[state]) if state else _("Going ahead"))
                for state in states
            ],
            initial=fixture.outcome if fixture.outcome in states else "",
            **shared,
        )
        for index, entry in enumerate(() if is_alone else fixture.entries):
            self.fields[f"total{index}"] = forms.IntegerField(
                label=self.labels[index],
                min_value=0,
                initial=fixture.totals[index] if fixture.totals else None,
                widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
                **shared,
            )
            self.fields[f"absent{index}"] = forms.BooleanField(
                label=_("%(name)s did not come") % {"name": self.labels[index]},
                initial=entry in fixture.absent,
                **shared,
            )

    def totals(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("total")]

    def exceptions(self) -> list[forms.BoundField]:
        absences = [field for field in self if field.name.startswith("absent")]
        return [self["state"]] if self.is_alone else [*absences, self["stopped"], self["state"]]

    def is_unusual(self) -> bool:
        return not self.is_alone and any(field.value() for field in self.exceptions())

    def outcome(self) -> Any:
        return OUTCOMES[self.fixture.outcome]

    def was_touched(self) -> bool:
        on_the_page = self.add_prefix("version") in self.data
        return on_the_page and bool(set(self.changed_data) - {"version", "reason"})

    def save(self, account: Account) -> bool:
        if self.is_valid():
            with refusals_as_errors(self):
                set_result(
                    self.fixture.id,
                    account,
                    self._report(),
                    self.cleaned_data["version"],
                    self.cleaned_data["reason"],
                )
                return True
        if self.has_error(NON_FIELD_ERRORS, StaleVersion.code):
            now = (
                " : ".join(str("–" if total is None else total) for total in self.fixture.totals)
                or self.outcome()
            )
            message = _(
                "Somebody entered this meanwhile: %(result)s. Yours was not saved. "
                "To replace theirs, give a reason and save again."
            )
            self.errors[NON_FIELD_ERRORS] = self.error_class([message % {"result": now}])
            self.data = {**self.data.dict(), self.add_prefix("version"): self.fixture.version}  # type: ignore[attr-defined]
        return False

    def _report(self) -> Report:
        data, entries = self.cleaned_data, self.fixture.entries
        # Typing the score of a postponed fixture is enough to say that it went ahead.
        if data["state"] and (self.is_alone or "state" in self.changed_data):
            return Report(data["state"])
        totals = [data[field.name] for field in self.totals()]
        absent = [entry for index, entry in enumerate(entries) if data[f"absent{index}"]]
        for index, entry in enumerate(entries):
            if (
                entry in absent
                and totals[index] is not None
                and f"total{index}" in self.changed_data
            ):
                raise Invalid(
                    _("%(name)s has a total, but is marked as absent."), name=self.labels[index]
                )
        if absent and len(entries) - len(absent) < 2:
            return Report("forfeit", absent=absent)
        if not absent and all(total is None for total in totals):
            return Report("pending")
        totals = [
            None if entry in absent else total for entry, total in zip(entries, totals, strict=True)
        ]
        return Report("played", totals, absent, data["stopped"])


def _prefix(fixture: FixtureState) -> str:
    """It changes with the line-up, so that a total can never land on somebody else."""
    return f"{fixture.id.hex}.{hashlib.sha256(str(fixture.entries).encode()).hexdigest()[:8]}"


def typed_for_other_pairings(data: Any, rows: list[ResultRow]) -> list[str]:
    """Totals that were typed for fixtures that have since been changed or undone."""
    known, lost = {row.prefix for row in rows}, defaultdict(list)
    for name, value in data.items():
        prefix, _dash, field = name.partition("-")
        if (
            field.startswith("total")
            and prefix not in known
            and value != data.get(f"initial-{name}", "")
        ):
            lost[prefix].append(value)
    return [" : ".join(totals) for totals in lost.values()]
