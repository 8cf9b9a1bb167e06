"""Choosing a club's members in a form. A large club's are typed, since no page holds them all."""

from collections.abc import Callable
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext as _

from players.models import Club
from players.names import MAX_NAME_LENGTH, search_form
from players.queries.clubs import ListedMember, list_members, members_found_by

MOST_LISTED = 500
MOST_SUGGESTED = 5


class MemberChoices:
    def __init__(
        self, club: Club, is_offered: Callable[[UUID], bool] = lambda player: True
    ) -> None:
        self._club, self._is_offered = club, is_offered
        self.is_too_long = club.memberships.count() > MOST_LISTED

    @cached_property
    def members(self) -> list[ListedMember]:
        return [m for m in list_members(self._club.memberships) if self._is_offered(m.player_id)]

    @cached_property
    def listed(self) -> list[tuple[UUID, str]]:
        """It is empty in a large club, where names are pasted instead of ticked."""
        return [] if self.is_too_long else [(m.player_id, m.label) for m in self.members]

    @property
    def has_any(self) -> bool:
        return self.is_too_long or bool(self.listed)

    def field(self, label: Any, **options: Any) -> forms.Field:
        """The field gives one member's id, or None."""
        if self.is_too_long:
            return _TypedMember(self, label=label, **options)
        choices = [("", "—"), *self.listed]
        return forms.TypedChoiceField(
            label=label, choices=choices, coerce=UUID, empty_value=None, **options
        )


class _TypedMember(forms.CharField):
    def __init__(self, among: MemberChoices, **options: Any) -> None:
        widget = forms.TextInput({"placeholder": _("Name or number"), "autocomplete": "off"})
        super().__init__(max_length=MAX_NAME_LENGTH + 20, widget=widget, **options)
        self._among = among

    def clean(self, value: Any) -> UUID | None:
        """Only a number or a whole name is taken, so that a slip never picks somebody else."""
        if not (typed := search_form(super().clean(value))):
            return None
        found = members_found_by(self._among.members, typed)
        exact = [
            member
            for member in found
            if typed.lstrip("#") == str(member.number)
            or typed in map(search_form, (member.label, member.club_name, member.public_name))
        ]
        if len(exact) == 1:
            return exact[0].player_id
        if not found:
            raise forms.ValidationError(_("Nobody who can be chosen has that name or number."))
        names = "; ".join(member.label for member in (exact or found)[:MOST_SUGGESTED])
        message = _("Type the number of the one whom you mean: %(names)s.")
        raise forms.ValidationError(message % {"names": names})
