"""Starting a score sheet in the admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.admin import page_url
from conventions.forms.fields import Picker, played_at_field
from games.admin.rules_form import RulesForm
from games.engine.rules import SEATS
from games.models import Kind, Seat
from games.services.creating import create_match
from games.services.orders import MatchOrder, SeatOrder
from players.admin.member_fields import MemberChoices
from players.models import Player
from players.names import MAX_NAME_LENGTH


class PlayerField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return str(obj.label)


class NewSheetForm(RulesForm):
    template = "admin/games/new_sheet.html"
    title = _("New score sheet")
    button = _("Start the sheet")

    played_at = played_at_field(help_text=_("Leave it empty for a match that is being played now."))
    friendly = forms.BooleanField(
        label=_("A friendly: do not rate it"),
        required=False,
        help_text=_("A match with a guest is never rated."),
    )
    unlisted = forms.BooleanField(label=_("Keep it out of the public lists"), required=False)

    def prepare(self) -> None:
        self.club = self.subject
        self.members = MemberChoices(self.club) if self.club else None
        self.add_rule_fields({})
        for seat in range(SEATS[-1]):
            self.fields[f"seats.{seat}.player"] = self.player_field(
                gettext("Player %(n)s") % {"n": seat + 1}
            )
            self.fields[f"seats.{seat}.name"] = forms.CharField(
                label=_("or a guest"), required=False, max_length=MAX_NAME_LENGTH
            )

    def player_field(self, label: str) -> forms.Field:
        if self.members:
            return self.members.field(label, required=False)
        widget = Picker(Seat._meta.get_field("player"), admin.site)
        return PlayerField(
            Player.objects.filter(deleted=False), label=label, required=False, widget=widget
        )

    def seat_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"seats.{n}.player"], self[f"seats.{n}.name"]) for n in range(SEATS[-1])]

    def clean(self) -> None:
        seated = []
        for player, guest in self.seat_rows():
            chosen, named = (self.cleaned_data.get(field.name) for field in (player, guest))
            if chosen and named:
                self.add_error(guest.name, _("Choose a player or name a guest, not both."))
            if chosen or named:
                seated.append({"player": player.name, "name": guest.name})
        # The service counts only the rows that are filled in.
        self.error_fields = {
            f"seats.{seat}.{part}": name
            for seat, names in enumerate(seated)
            for part, name in names.items()
        }

    def order(self) -> MatchOrder:
        data = self.cleaned_data
        rows = [(data[player.name], data[guest.name]) for player, guest in self.seat_rows()]
        return MatchOrder(
            kind=Kind.SHEET,
            seats=[
                SeatOrder(player.pk if isinstance(player, Player) else player, name=guest)
                for player, guest in rows
                if player or guest
            ],
            rules=self.chosen_rules(),
            rated=False if data["friendly"] else None,
            unlisted=data["unlisted"],
            club=self.club.pk if self.club else None,
            played_at=data["played_at"],
        )

    def save(self) -> None:
        self.match = create_match(self.account.player, self.order()).match

    def report(self) -> list[str]:
        return [gettext("Started the sheet.")]

    def next_url(self) -> str:
        return page_url(self.match)
