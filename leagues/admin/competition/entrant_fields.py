"""Choosing who plays in leagues that are still to be made."""

from collections.abc import Collection, Sequence
from random import SystemRandom
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from conventions.forms.base import DeskForm
from conventions.forms.fields import ticks
from leagues.admin.league.team_forms import TeamsField
from leagues.admin.pasting import NamesField, Pasted
from leagues.models import Entrant
from players.admin.member_fields import MemberChoices
from players.models import Club, Player

ORDERS = [
    ("", _("As pasted, and then the ticked by rating")),
    ("rating", _("By rating")),
    ("lot", _("By lot")),
]


class EntrantsForm(DeskForm):
    def add_entrant_fields(
        self, club: Club, in_pairs: bool, but: Collection[UUID] = (), in_teams: bool | None = False
    ) -> None:
        """`in_teams` is None while it is still to be chosen."""
        self.in_pairs = in_pairs
        if in_teams is not False:
            self.fields["teams"] = TeamsField()
        if in_teams:
            return
        if members := MemberChoices(club, lambda player: player not in but).listed:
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

    def check_entrants(self, in_teams: bool = False) -> None:
        data = self.cleaned_data
        if in_teams and (data.get("ticked") or data.get("names")):
            self.add_error("names", _("This is for teams. Take the players away, and paste teams."))
        elif data.get("teams") and not in_teams:
            self.add_error(
                "teams", _("This is for teams. Choose those under Who plays, or put it back.")
            )
        if self.in_pairs and self.cleaned_data.get("ticked"):
            self.add_error(
                "ticked", _("This is for pairs. Take the ticks away, and paste the pairs.")
            )

    def entrants(self, others: Sequence[Sequence[UUID]] = ()) -> Sequence[Entrant]:
        """The strongest first. It makes members of those who are not."""
        if (teams := self.cleaned_data.get("teams")) or "names" not in self.fields:
            return list(teams or ())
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
