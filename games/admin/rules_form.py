"""Choosing rules in plain words."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine.rules import ALLOWED
from games.wording import OPTIONS, PRESETS

AS_PRESET = _("As in the preset")


class RulesForm(forms.Form):
    """Its fields are named as a refusal names them: `rules.ends`."""

    def __init__(self, *args: Any, rules: Mapping[str, Any] | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["rules.preset"] = forms.ChoiceField(label=_("Rules"), choices=PRESETS.items())
        for option, (label, words) in OPTIONS.items():
            self.fields[f"rules.{option}"] = _field(option, label, words)
        self.initial.update({f"rules.{option}": value for option, value in (rules or {}).items()})

    def preset_field(self) -> forms.BoundField:
        return self["rules.preset"]

    def rule_options(self) -> list[forms.BoundField]:
        return [self[f"rules.{option}"] for option in OPTIONS]

    def overrides_rules(self) -> bool:
        return any(field.value() not in (None, "") for field in self.rule_options())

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
