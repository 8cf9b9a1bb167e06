"""The forms for a club and its members."""

import zoneinfo
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.widgets import AutocompleteSelectMultiple
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from conventions.refusals import Invalid
from leagues.services import clubs, members
from leagues.services.desk import lock_club
from players.models import Account, Club, Membership, Player
from players.names import MAX_NAME_LENGTH, search_form
from players.queries.clubs import members_of

MAX_PASTED = 1000


class OrganisersField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return str(obj.label)


class NamesField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 8}), **kwargs)

    def clean(self, value: Any) -> list[str]:
        names = [
            " ".join(line.split()) for line in super().clean(value).splitlines() if line.strip()
        ]
        if len(names) > MAX_PASTED:
            raise forms.ValidationError(_("Paste at most %(most)s lines.") % {"most": MAX_PASTED})
        return names


class ClubForm(forms.Form):
    name = forms.CharField(label=_("Club name"), max_length=80)
    slug = forms.SlugField(
        label=_("Short name"),
        max_length=50,
        help_text=_("For its addresses: riverside. It never changes."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone) for zone in sorted(zoneinfo.available_timezones())],
    )

    def __init__(self, data: Any, account: Account, club: Club | None = None) -> None:
        super().__init__(data, initial={"time_zone": settings.TIME_ZONE})
        self.account, self.club = account, club
        if account.is_superuser:
            self.fields["organisers"] = OrganisersField(
                Player.objects.filter(deleted=False),
                label=_("Organisers"),
                help_text=_(
                    "People who have registered. They log in here with their own passwords."
                ),
                widget=AutocompleteSelectMultiple(Club._meta.get_field("organisers"), admin.site),
            )
        if club:
            del self.fields["slug"]
            self.initial.update(
                name=club.name, time_zone=club.time_zone, organisers=club.organisers.all()
            )

    def save(self) -> Club:
        data = dict(self.cleaned_data)
        if "organisers" in data:
            data["organisers"] = [player.pk for player in data["organisers"]]
        if self.club is None:
            return clubs.create_club(self.account, **{**data, "slug": data["slug"].lower()})
        clubs.update_club(self.account, self.club, **data)
        return self.club


class AddMembersForm(forms.Form):
    button = _("Add them")

    names = NamesField(label=_("Names, one a line"))
    namesakes = forms.BooleanField(
        label=_("Add namesakes of members too: they are other people"), required=False
    )
    myself = forms.BooleanField(label=_("Add me: I play too"), required=False)

    def __init__(self, data: Any, account: Account, club: Club) -> None:
        super().__init__(data)
        self.account, self.club = account, club
        if club.memberships.filter(player=account.player_id).exists():
            del self.fields["myself"]

    @transaction.atomic
    def save(self) -> Club:
        lock_club(self.club.pk)
        known = {search_form(member.player.name) for member in members_of(self.club)}
        if self.cleaned_data.get("myself"):
            members.add_member(self.account, self.club, player=self.account.player_id)
        for name in self.cleaned_data["names"]:
            if search_form(name) in known and not self.cleaned_data["namesakes"]:
                message = _(
                    "%(name)s is on the list already. Remove the line, or tick for namesakes."
                )
                raise Invalid(message, attr="names", name=name)
            known.add(search_form(name))
            members.add_member(self.account, self.club, name=name)
        return self.club


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    number = forms.IntegerField(label=_("Number"), min_value=0, max_value=members.MAX_NUMBER)
    email = forms.EmailField(
        label=_("E-mail"), required=False, max_length=254, help_text=_("Only organisers see it.")
    )
    remove = forms.BooleanField(
        label=_("They have left the club. Their results stay."), required=False
    )

    def __init__(self, data: Any, account: Account, member: Membership) -> None:
        super().__init__(
            data,
            initial={"name": member.player.name, "number": member.number, "email": member.email},
        )
        self.account, self.member = account, member
        self.fields["name"].disabled = member.player.has_account

    def save(self) -> Club:
        club, data = self.member.club, dict(self.cleaned_data)
        if data.pop("remove"):
            members.remove_member(self.account, club, self.member.player_id)
        else:
            members.update_member(self.account, club, self.member.player_id, **data)
        return club
