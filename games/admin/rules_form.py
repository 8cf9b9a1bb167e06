"""Choosing rules in plain words."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from conventions.forms.base import DeskForm
from games.engine.rules import ALLOWED
from games.wording import OPTIONS, PRESETS

AS_PRESET = _("As in the preset")


class RulesForm(DeskForm):
    """Its fields are named as a refusal names them: `rules.ends`."""

    prominent_rules: tuple[str, ...] = ()  # those that the template shows apart from the rest

    def add_rule_fields(self, rules: Mapping[str, Any]) -> None:
        self.fields["rules.preset"] = forms.ChoiceField(
            label=_("Rules"), choices=PRESETS.items(), initial="standard"
        )
        for option, (label, words) in OPTIONS.items():
            self.fields[f"rules.{option}"] = _field(option, label, words)
        self.initial.update({f"rules.{option}": value for option, value in rules.items()})

    def preset_field(self) -> forms.BoundField:
        return self["rules.preset"]

    def rule_options(self) -> list[forms.BoundField]:
        return [self[f"rules.{name}"] for name in OPTIONS if name not in self.prominent_rules]

    def overrides_rules(self) -> bool:
        return any(field.errors or field.value() not in (None, "") for field in self.rule_options())

    def chosen_rules(self) -> dict[str, Any]:
        chosen = {option: self.cleaned_data[f"rules.{option}"] for option in ALLOWED}
        return {option: value for option, value in chosen.items() if value is not None}


def _field(option: str, label: Any, words: Mapping[Any, Any]) -> forms.Field:
    allowed = ALLOWED[option]
    if isinstance(allowed, range):
        widget = forms.NumberInput({"placeholder": AS_PRESET})
        return forms.IntegerField(
            label=label, required=False, min_value=allowed[0], max_value=allowed[-1], widget=widget
        )
    return forms.TypedChoiceField(
        label=label,
        required=False,
        choices=[("", AS_PRESET), *words.items()],
        coerce={str(value): value for value in allowed}.__getitem__,
        empty_value=None,
    )
