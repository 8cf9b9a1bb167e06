"""The forms for a league's smaller steps."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models.events import MAX_REASON_LENGTH
from leagues.queries.seasons import Season
from leagues.services import entries, leagues, rounds
from players.models import Account


def date_field() -> forms.DateField:
    return forms.DateField(
        label=_("Date"), required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )


class SeasonForm(forms.Form):
    title: Any

    def __init__(
        self,
        data: Any,
        account: Account,
        season: Season,
        number: int = 0,
        entry_id: UUID | None = None,
    ) -> None:
        super().__init__(data)
        self.account, self.season, self.league, self.number = account, season, season.league, number
        self.entry_id = entry_id or UUID(int=0)
        self.prepare()

    def prepare(self) -> None:
        """For what depends on the league."""


class ReasonForm(SeasonForm):
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON_LENGTH)


class WithdrawForm(ReasonForm):
    button = _("Withdraw, for good")
    intro = _("Their results stand or are struck, as the league's settings say. They play no more.")

    def prepare(self) -> None:
        self.title = _("Withdraw %(name)s") % {"name": self.season.entry(self.entry_id)}

    def save(self) -> None:
        entries.withdraw(self.league.pk, self.account, self.entry_id, self.cleaned_data["reason"])


class RemoveEntryForm(SeasonForm):
    button = _("Remove the entry")

    def prepare(self) -> None:
        self.title = _("Remove %(name)s") % {"name": self.season.entry(self.entry_id)}

    def save(self) -> None:
        entries.remove_entry(self.league.pk, self.account, self.entry_id)


class UndoForm(ReasonForm):
    title = button = _("Undo the pairing")
    intro = _("This removes the last round, or every round of a round robin, if no play has begun.")

    def save(self) -> None:
        rounds.undo_round(self.league.pk, self.account, self.number, self.cleaned_data["reason"])


class DateForm(SeasonForm):
    title = _("The round's date")
    date = date_field()

    def prepare(self) -> None:
        self.initial["date"] = self.season.round(self.number).date

    def save(self) -> None:
        rounds.set_date(self.league.pk, self.account, self.number, self.cleaned_data["date"])


class CloseForm(SeasonForm):
    title = button = _("Close the league")
    intro = _("Its table becomes final. It can be reopened for a late correction.")

    def save(self) -> None:
        leagues.set_status(self.league.pk, self.account, "closed")


class ReopenForm(ReasonForm):
    title = button = _("Reopen the league")

    def save(self) -> None:
        leagues.set_status(self.league.pk, self.account, "open", self.cleaned_data["reason"])


class CopyForm(SeasonForm):
    title = button = _("Start next season")
    intro = _("It has the same settings and those who are still playing, seeded by this table.")
    name = forms.CharField(label=_("League name"), max_length=80)

    def save(self) -> Any:
        return leagues.copy_league(self.league.pk, self.account, self.cleaned_data["name"])
