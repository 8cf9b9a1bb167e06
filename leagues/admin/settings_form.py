"""A league's settings, in plain words."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.rules_form import RulesForm
from leagues.formats.results import Points
from leagues.models import League
from leagues.models.leagues import FORMATS
from leagues.refusals import RoundBegun
from leagues.services import leagues
from leagues.wording import TIEBREAKS, WITHDRAWALS
from players.admin.scope import clubs_run_by
from players.models import Account

USUAL = _("The usual")


def _points(label: Any) -> forms.Field:
    widget = forms.NumberInput({"placeholder": USUAL})
    return forms.DecimalField(
        label=label,
        required=False,
        min_value=-100,
        max_value=100,
        step_size=Decimal("0.5"),
        widget=widget,
    )


def _total(label: Any) -> forms.Field:
    widget = forms.NumberInput({"placeholder": USUAL})
    return forms.IntegerField(
        label=label, required=False, min_value=0, max_value=10_000, widget=widget
    )


class SettingsForm(RulesForm):
    template = "admin/leagues/settings.html"

    name = forms.CharField(label=_("League name"), max_length=80)
    format = forms.ChoiceField(
        label=_("Format"),
        choices=FORMATS.items(),
        help_text=_(
            "Round robin: everyone plays everyone. Swiss: each evening like plays like, "
            "among whoever came. "
            "Knockout: losers go out. Tables: each evening new company, "
            "three or four to a table."
        ),
    )
    friendly = forms.BooleanField(label=_("A friendly: do not rate it"), required=False)
    legs = forms.TypedChoiceField(
        label=_("In a round robin, pairs meet"),
        coerce=int,
        choices=[(1, _("Once")), (2, _("Twice"))],
    )
    table_size = forms.TypedChoiceField(
        label=_("A full table seats"), coerce=int, choices=[(4, "4"), (3, "3")]
    )
    withdrawal = forms.ChoiceField(label=_("When somebody withdraws"), choices=WITHDRAWALS.items())
    win, draw, loss = (
        _points(_("Points for a win")),
        _points(_("For a draw")),
        _points(_("For a loss")),
    )
    walkover_won, walkover_lost = _total(_("A walkover is booked as")), _total(_("against"))

    def __init__(
        self, data: Any, account: Account, league: League | None = None, club: str | None = None
    ) -> None:
        super().__init__(data, rules=league.rules if league else None)
        self.account, self.league = account, league
        for index in range(len(TIEBREAKS)):
            self.fields[f"tiebreak{index}"] = forms.ChoiceField(
                label=gettext("Tie-break %(n)s") % {"n": index + 1},
                required=False,
                choices=[("", "—"), *TIEBREAKS.items()]
                if index
                else [("", USUAL), ("none", _("None")), *TIEBREAKS.items()],
            )
        if league:
            self._show(league)
        else:
            clubs = clubs_run_by(account)
            self.fields["club"] = forms.ModelChoiceField(
                clubs, label=_("Club"), empty_label=None, initial=club
            )

    def _show(self, league: League) -> None:
        plain = ("name", "format", "legs", "table_size", "withdrawal")
        self.initial.update(
            {name: getattr(league, name) for name in plain},
            friendly=league.rated is False,
            **(league.points or {}),
        )
        self.initial.update(
            zip(("walkover_won", "walkover_lost"), league.walkover_totals or (), strict=False)
        )
        tiebreaks = ["none"] if league.tiebreaks == [] else league.tiebreaks or []
        self.initial.update({f"tiebreak{index}": name for index, name in enumerate(tiebreaks)})
        if league.rounds.exists():
            for name, field in self.fields.items():
                field.disabled, field.required = name != "name", name == "name"

    def sections(self) -> list[list[forms.BoundField]]:
        tiebreaks = [name for name in self.fields if name.startswith("tiebreak")]
        groups = [
            ("legs", "table_size", "withdrawal"),
            (*Points._fields, "walkover_won", "walkover_lost"),
            tiebreaks,
        ]
        return [[self[name] for name in group] for group in groups]

    def clean(self) -> None:
        if (self.cleaned_data.get("walkover_won") is None) != (
            self.cleaned_data.get("walkover_lost") is None
        ):
            self.add_error(None, _("Give both of a walkover's totals, or neither."))

    def save(self) -> League:
        data = self.cleaned_data
        if self.league and self.fields["format"].disabled:
            if "format" in self.data:  # the page was opened while they could still be changed
                raise RoundBegun(_("Once round 1 is paired, only the league's name can change."))
            return leagues.update_league(self.league.pk, self.account, name=data["name"])
        chosen = [value for name, value in data.items() if name.startswith("tiebreak") and value]
        walkover = [data["walkover_won"], data["walkover_lost"]]
        settings = {
            **{name: data[name] for name in ("name", "format", "legs", "table_size", "withdrawal")},
            "rules": self.chosen_rules(),
            "rated": False if data["friendly"] else None,
            "points": {
                name: float(data[name]) for name in Points._fields if data[name] is not None
            },
            "walkover_totals": None if None in walkover else walkover,
            "tiebreaks": [name for name in chosen if name != "none"] if chosen else None,
        }
        if self.league:
            return leagues.update_league(self.league.pk, self.account, **settings)
        return leagues.create_league(self.account, data["club"], **settings)
