"""Entering members in a league, and seeding them."""

from collections import defaultdict
from uuid import UUID

from django import forms
from django.db import transaction
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.refusals import Invalid
from leagues.admin.club_forms import NamesField
from leagues.admin.step_forms import SeasonForm
from leagues.services import entries
from leagues.services.desk import lock_club, organising
from leagues.services.members import add_member
from players.names import search_form
from players.queries.clubs import members_of

PAIRS_AT_ONCE = 6


class EntriesForm(SeasonForm):
    template = "admin/leagues/entries.html"
    title = _("Entries")
    button = _("Enter them")

    names = NamesField(
        label=_("Paste names, one a line"),
        help_text=_("Anyone who is not yet a member becomes one."),
    )

    def prepare(self) -> None:
        entered = set(self.season.player_ids(self.season.entries))
        free = [
            (m.player_id, str(m))
            for m in members_of(self.league.club)
            if m.player_id not in entered
        ]
        if self.league.is_for_pairs:
            self.fields["names"].label = _("Paste pairs, one a line: Anna & Boris")
            for index in range(2 * PAIRS_AT_ONCE):
                label = (
                    gettext("and") if index % 2 else gettext("Pair %(n)s") % {"n": index // 2 + 1}
                )
                self.fields[f"half{index}"] = forms.ChoiceField(
                    label=label, required=False, choices=[("", "—"), *free]
                )
        elif free:
            self.fields["ticked"] = forms.MultipleChoiceField(
                label=_("Tick the members who play"),
                required=False,
                choices=free,
                widget=forms.CheckboxSelectMultiple,
            )

    def pair_rows(self) -> list[list[forms.BoundField]]:
        halves = [field for field in self if field.name.startswith("half")]
        return [halves[index : index + 2] for index in range(0, len(halves), 2)]

    @transaction.atomic
    def save(self) -> None:
        lock_club(self.league.club_id)  # for new members, and before the league
        picked = [[pk] for pk in self.cleaned_data.get("ticked", ())]
        picked += [[self.cleaned_data[half.name] for half in row] for row in self.pair_rows()]
        with organising(self.league.pk, self.account):
            wanted = [[UUID(pk) for pk in ids if pk] for ids in picked if any(ids)]
            for players in wanted + self._pasted():
                entries.enter(self.league.pk, self.account, players)

    def _pasted(self) -> list[list[UUID]]:
        club, known = self.league.club, defaultdict(list)
        for member in members_of(club):
            known[search_form(member.player.name)].append(member.player_id)

        def player(name: str) -> UUID:
            found = known[search_form(name)]
            if found[1:]:
                raise Invalid(
                    _("Several members are called %(name)s. Choose by number above."),
                    attr="names",
                    name=name,
                )
            if not found:
                found.append(add_member(self.account, club, name=name).player_id)
            return found[0]

        lines = [
            line.split("&") if self.league.is_for_pairs else [line]
            for line in self.cleaned_data["names"]
        ]
        return [[player(name) for name in line] for line in lines]


class SeedsForm(SeasonForm):
    title = _("Seeds")
    intro = _("The lowest number is the top seed. The numbers need not be consecutive.")

    by_rating = forms.BooleanField(
        label=_("Ignore the numbers, and seed by rating"), required=False
    )

    def prepare(self) -> None:
        for pk, entry in self.season.entries.items():
            self.fields[str(pk)] = forms.FloatField(
                label=self.season.labels[pk], initial=entry.seed
            )

    def save(self) -> None:
        order = sorted(self.season.entries, key=lambda pk: self.cleaned_data[str(pk)])
        entries.reseed(
            self.league.pk, self.account, None if self.cleaned_data["by_rating"] else order
        )
