"""A competition's plan, as fields."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.forms.base import DeskForm
from leagues.formats.registry import FORMATS, USUAL_FOR_FINALS
from leagues.models.leagues import format_choices
from leagues.season.limits import MAX_AWARD, MAX_AWARDED_PLACES, MAX_FIRST_LEAGUES


class PointsField(forms.CharField):
    def clean(self, value: Any) -> list[float]:
        words = re.split(r"[\s,;]+", super().clean(value).strip(",; "))
        if len(words) > MAX_AWARDED_PLACES or not all(
            re.fullmatch(r"[0-9]{1,6}(\.[05])?", word) and float(word) <= MAX_AWARD
            for word in words
        ):
            message = gettext("Type up to %(most)s numbers, such as 10, 7, 5, 2.5.")
            raise forms.ValidationError(message % {"most": MAX_AWARDED_PLACES})
        return [float(word) if ".5" in word else int(float(word)) for word in words]


def _number(label: Any, least: int, most: int, **options: Any) -> forms.Field:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


def _fields_of(kind: str, count: int) -> dict[str, forms.Field]:
    most = max(MAX_FIRST_LEAGUES, count)  # a stored plan may have more
    return {
        "divisions": {
            "count": _number(_("Divisions"), 1, most),
            "move": _number(_("How many go up, and down"), 0, 1000),
        },
        "groups": {
            "count": _number(_("Groups"), 1, most),
            "advance": _number(_("How many of each go through"), 1, 4096),
            "format": forms.ChoiceField(label=_("Format of the finals"), choices=format_choices),
            "third_place": forms.BooleanField(
                label=_("The finals have a match for third place"), required=False
            ),
            "plate": forms.BooleanField(label=_("The rest play for a plate"), required=False),
        },
        "series": {
            "points": PointsField(label=_("Points for first, second and so on"), max_length=2000),
            "best": _number(
                _("How many evenings count"), 1, 5000, required=False, help_text=_("If empty, all.")
            ),
        },
    }[kind]


class PlanForm(DeskForm):
    def add_plan_fields(self, plan: Mapping[str, Any]) -> None:
        self.plan_before = plan
        points = ", ".join(map(str, plan.get("points", ())))
        values = {"format": USUAL_FOR_FINALS, **plan, **plan.get("finals", {}), "points": points}
        for name, field in _fields_of(plan["kind"], plan.get("count", 0)).items():
            self.fields[f"plan.{name}"] = field
            self.initial[f"plan.{name}"] = values.get(name)

    def plan_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("plan.")]

    def check_plan(self) -> None:
        data = self.cleaned_data
        if (
            data.get("plan.third_place")
            and "third_place" not in FORMATS[data["plan.format"]].own_settings
        ):
            self.add_error("plan.third_place", _("Only a knockout has this."))

    def chosen_plan(self) -> dict[str, Any]:
        typed = {
            f.name.removeprefix("plan."): self.cleaned_data[f.name] for f in self.plan_fields()
        }
        if "finals" in self.plan_before:
            finals = {name: typed.pop(name) for name in ("format", "third_place")}
            is_changed = self.touched.keys() & {"plan.format", "plan.third_place"}
            typed["finals"] = self.plan_before["finals"] | (finals if is_changed else {})
        return {**self.plan_before, **typed}
