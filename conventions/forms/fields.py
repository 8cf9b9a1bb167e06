"""Fields that several forms have."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib.admin.widgets import AutocompleteSelect, AutocompleteSelectMultiple
from django.utils.translation import gettext_lazy as _

from conventions.dates import YEARS
from conventions.ids import read_id


def date_field() -> forms.DateField:
    limits = {"min": f"{YEARS[0]}-01-01", "max": f"{YEARS[-1]}-12-31"}
    widget = forms.DateInput({"type": "date", **limits}, "%Y-%m-%d")
    return forms.DateField(label=_("Date"), required=False, widget=widget)


def played_at_field(**options: Any) -> forms.DateTimeField:
    return moment_field(_("Played at"), **options)


def moment_field(label: Any, **options: Any) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")
    unclear = _("The clocks changed at that time. Give one an hour earlier or later.")
    return forms.DateTimeField(
        label=label,
        required=False,
        widget=widget,
        error_messages={"ambiguous_timezone": unclear},
        **options,
    )


class Ticks(forms.TypedMultipleChoiceField):
    def __init__(self, is_ticked_singly: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.is_ticked_singly = is_ticked_singly  # so no button offers to tick them all


def ticks(label: Any, choices: Any, **options: Any) -> forms.Field:
    """Gives the ids that are ticked."""
    return Ticks(
        label=label,
        choices=choices,
        coerce=UUID,
        widget=forms.CheckboxSelectMultiple,
        **{"required": False, **options},
    )


class Picker(AutocompleteSelect):
    """Django's own fails while drawing a value that is no id."""

    def use_required_attribute(self, initial: Any) -> bool:
        return False  # the browser would point its complaint at a list that is hidden

    def optgroups(self, name: str, value: Any, attrs: Any = None) -> Any:
        return super().optgroups(name, [str(read_id(text)) for text in value if text], attrs)


class MultiplePicker(Picker, AutocompleteSelectMultiple):
    pass
