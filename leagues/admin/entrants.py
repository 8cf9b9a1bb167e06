"""Choosing who plays in leagues that are still to be made."""

from collections.abc import Collection, Sequence
from random import SystemRandom
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from conventions.forms.base import DeskForm
from conventions.forms.fields import ticks
from leagues.admin.pasting import NamesField, Pasted
from players.models import Club, Player
from players.queries.clubs import members_by_name

ORDERS = [
    ("", _("As pasted, and then the ticked by rating")),
    ("rating", _("By rating")),
    ("lot", _("By lot")),
]


class EntrantsForm(DeskForm):
    def add_entrant_fields(self, club: Club, in_pairs: bool, but: Collection[UUID] = ()) -> None:
        self.in_pairs = in_pairs
        if members := [
            (m.player_id, m.label) for m in members_by_name(club) if m.player_id not in but
        ]:
            self.fields["ticked"] = ticks(_("Tick the members who play"), members)
        self.fields["names"] = NamesField(
            in_pairs,
            label=_("Paste names, one a line"),
            help_text=_(
                "Write a pair as Anna & Boris. Anyone who is not yet a member becomes one."
            ),
        )
        self.fields["order"] = forms.ChoiceField(
            label=_("Seed them"), choices=ORDERS, required=False
        )
        self.pasted = Pasted(self, club, finds_members=True)

    def check_entrants(self) -> None:
        if self.in_pairs and self.cleaned_data.get("ticked"):
            self.add_error(
                "ticked", _("This is for pairs. Take the ticks away, and paste the pairs.")
            )

    def entrants(self, others: Sequence[Sequence[UUID]] = ()) -> list[Sequence[UUID]]:
        """The strongest first. It makes members of those who are not."""
        ticked = [*others, *([pk] for pk in self.cleaned_data.get("ticked", ()))]
        pasted = self.pasted.players()
        everyone = [pk for players in (*pasted, *ticked) for pk in players]
        ratings = dict(Player.objects.filter(pk__in=everyone).values_list("pk", "rating"))

        def weakness(players: Sequence[UUID]) -> int:
            return -sum(ratings[pk] for pk in players)

        chosen: list[Sequence[UUID]] = [
            *dict.fromkeys(map(tuple, [*pasted, *sorted(ticked, key=weakness)]))
        ]
        if self.cleaned_data["order"] == "lot":
            SystemRandom().shuffle(chosen)
        return sorted(chosen, key=weakness) if self.cleaned_data["order"] == "rating" else chosen
