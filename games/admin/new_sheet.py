"""Starting a score sheet in the admin."""

import secrets
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.rules_form import RulesForm
from games.engine.rules import SEATS
from games.models import Kind, Match, Seat
from games.services.creating import Attempt, create_match
from games.services.orders import MatchOrder, SeatOrder
from players.models import Account, Club, Player
from players.names import MAX_NAME_LENGTH
from players.queries.clubs import members_of


class PlayerField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return str(obj.label)


class NewSheetForm(RulesForm):
    template = "admin/games/new_sheet.html"

    played_at = forms.DateTimeField(
        label=_("Played at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        help_text=_("Leave it empty for a match that is being played now."),
    )
    friendly = forms.BooleanField(
        label=_("A friendly: do not rate it"),
        required=False,
        help_text=_("A match with a guest is never rated."),
    )
    # Pressing the button twice makes one sheet.
    key = forms.CharField(widget=forms.HiddenInput, initial=secrets.token_hex, max_length=64)

    def __init__(self, data: Any, account: Account, club: Club | None) -> None:
        super().__init__(data)
        self.account, self.club = account, club
        for seat in range(SEATS[-1]):
            self.fields[f"seats.{seat}.player"] = self.player_field(
                gettext("Player %(n)s") % {"n": seat + 1}
            )
            self.fields[f"seats.{seat}.name"] = forms.CharField(
                label=_("or a guest"), required=False, max_length=MAX_NAME_LENGTH
            )

    def player_field(self, label: str) -> forms.Field:
        if self.club:
            members = [(member.player_id, str(member)) for member in members_of(self.club)]
            return forms.TypedChoiceField(
                label=label,
                required=False,
                choices=[("", "—"), *members],
                coerce=lambda pk: Player(pk=UUID(pk)),
            )
        widget = AutocompleteSelect(Seat._meta.get_field("player"), admin.site)
        return PlayerField(
            Player.objects.filter(deleted=False), label=label, required=False, widget=widget
        )

    def seat_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"seats.{n}.player"], self[f"seats.{n}.name"]) for n in range(SEATS[-1])]

    def clean(self) -> None:
        for player, guest in self.seat_rows():
            if self.cleaned_data.get(player.name) and self.cleaned_data.get(guest.name):
                self.add_error(guest.name, _("Choose a player or name a guest, not both."))

    def order(self) -> MatchOrder:
        data = self.cleaned_data
        rows = [(data[player.name], data[guest.name]) for player, guest in self.seat_rows()]
        return MatchOrder(
            kind=Kind.SHEET,
            seats=[
                SeatOrder(player.pk if player else None, name=guest)
                for player, guest in rows
                if player or guest
            ],
            rules=self.chosen_rules(),
            rated=False if data["friendly"] else None,
            club=self.club.pk if self.club else None,
            played_at=data["played_at"],
        )

    def save(self) -> Match:
        order = self.order()
        return create_match(
            self.account.player, order, Attempt.of(self.cleaned_data["key"], order)
        ).match
