"""The forms by which the admin changes a match. Each calls the service that the API calls."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.sheet import Count
from games.engine.tiles import Tile, UnreadableTile
from games.models import FinishReason, Status
from games.models.events import MAX_REASON_LENGTH
from games.record import MatchRecord
from games.services import seating, settling, sheets
from players.models import Account


class MatchForm(forms.Form):
    title: Any
    button: Any = _("Save")

    # What the person was looking at, so that a newer entry is never overwritten unseen.
    version = forms.IntegerField(widget=forms.HiddenInput, min_value=0, max_value=2**31)
    reason = forms.CharField(label=_("Reason"), max_length=MAX_REASON_LENGTH)

    def __init__(self, data: Any, record: MatchRecord, account: Account, number: int = 0) -> None:
        super().__init__(data, initial={"version": record.match.version})
        self.record, self.account, self.number = record, account, number
        self.match_id = record.match.pk
        self.add_fields()
        if "reason" in self.fields:
            self.fields["reason"] = self.fields.pop("reason")

    def add_fields(self) -> None:
        """For the fields that depend on the match."""

    def save(self, data: dict[str, Any]) -> object:
        raise NotImplementedError


class LeftInHand(forms.CharField):
    """A number of pips, or the tiles themselves."""

    def clean(self, value: Any) -> int | list[Tile]:
        text = super().clean(value)
        if text.isascii() and text.isdigit():
            return int(text)
        try:
            return [Tile.read(word) for word in text.replace(",", " ").split()]
        except UnreadableTile:
            raise forms.ValidationError(_("Type the pips (12) or the tiles (1-1 4-6).")) from None


class DealForm(MatchForm):
    title = _("Add a deal")
    button = _("Add the deal")

    def add_fields(self) -> None:
        del self.fields["reason"]
        self.add_count()

    def add_count(self) -> None:
        seats = self.record.seats
        for seat in seats:
            widget = forms.TextInput(
                {"placeholder": _("Pips, or tiles: 1-1 4-6"), "autocomplete": "off"}
            )
            self.fields[f"left{seat.number}"] = LeftInHand(
                label=str(seat), max_length=600, widget=widget
            )
        self.fields["left0"].widget.attrs["autofocus"] = True
        self.fields["winner"] = forms.ChoiceField(
            label=_("Went out"),
            required=False,
            choices=[
                ("", _("The pips settle it")),
                *((s.number, str(s)) for s in seats),
                ("nobody", _("Nobody")),
            ],
        )

    def count(self, data: dict[str, Any]) -> Count:
        left = [data[f"left{seat.number}"] for seat in self.record.seats]
        winner = int(data["winner"]) if data["winner"].isdigit() else None
        said: dict[str, Any] = {"winner": winner, "nobody_out": data["winner"] == "nobody"}
        if any(isinstance(held, list) for held in left) and all(
            isinstance(held, list) or not held for held in left
        ):
            return Count(hands=[held or [] for held in left], **said)
        pips = [held if isinstance(held, int) else sum(tile.pips for tile in held) for held in left]
        return Count(pips=pips, **said)

    def save(self, data: dict[str, Any]) -> object:
        return sheets.add_deal(self.match_id, self.account, self.number, self.count(data))


class CorrectionForm(DealForm):
    title = _("Correct a deal")
    button = _("Save")

    def add_fields(self) -> None:
        self.add_count()
        for deal in self.record.deals[self.number - 1 : self.number]:
            for seat, pips in enumerate(deal.score.pips):
                self.initial[f"left{seat}"] = (deal.hands and " ".join(deal.hands[seat])) or pips

    def save(self, data: dict[str, Any]) -> object:
        return sheets.correct_deal(
            self.match_id,
            self.account,
            self.number,
            data["version"],
            self.count(data),
            data["reason"],
        )


class StrikeForm(MatchForm):
    title = _("Strike out the last deal")
    button = _("Strike it out")

    def save(self, data: dict[str, Any]) -> object:
        return sheets.strike_deal(
            self.match_id, self.account, self.number, data["version"], data["reason"]
        )


class ResultForm(MatchForm):
    title = _("The final score")

    def add_fields(self) -> None:
        record, has_ended = self.record, self.record.match.status != Status.PLAYING
        self.fields["reason"].required = has_ended
        self.sides = [] if record.deals else record.rules.sides(len(record.seats))
        for number, side in enumerate(self.sides):
            self.fields[f"total{number}"] = forms.IntegerField(
                label=" & ".join(str(record.seats[seat]) for seat in side),
                min_value=0,
                initial=record.totals[side[0]] if has_ended else None,
            )
        self.fields["stopped"] = forms.BooleanField(
            label=_("Time was called before anyone reached the target"),
            required=False,
            initial=record.match.finish_reason == FinishReason.STOPPED,
        )

    def save(self, data: dict[str, Any]) -> object:
        totals = [data[f"total{number}"] for number in range(len(self.sides))] or None
        return sheets.set_result(
            self.match_id, self.account, data["version"], totals, data["stopped"], data["reason"]
        )


class ConfirmForm(MatchForm):
    title = _("Confirm the result")
    button = _("Confirm it for every side")

    def add_fields(self) -> None:
        del self.fields["reason"]

    def save(self, data: dict[str, Any]) -> object:
        return settling.confirm(self.match_id, self.account, data["version"])


class VoidForm(MatchForm):
    title = _("Void the match")
    button = _("Void it, for good")

    def save(self, data: dict[str, Any]) -> object:
        return seating.void(self.match_id, self.account, data["reason"])
