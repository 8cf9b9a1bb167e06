"""A league's settings, in plain words."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.refusals import Invalid
from games.admin.rules_form import RulesForm
from leagues.admin.base_forms import HistoryForm, SeasonForm, points_field
from leagues.admin.league.board_settings import TEAMS, BoardSettings
from leagues.admin.league.event_settings import EventSettings, checked_round_count
from leagues.formats.registry import FORMATS
from leagues.formats.results import Points
from leagues.models import League
from leagues.models.leagues import LATE_SETTINGS, format_choices
from leagues.season.locks import lock_club
from leagues.setup import leagues
from leagues.wording import TIEBREAKS, WITHDRAWALS
from players.admin.scope import clubs_run_by
from players.names import search_form

OWN_SETTINGS = ("legs", "table_size", "withdrawal", "third_place")  # for some formats only
ROTATING = "rotating"
POINTS = (*Points._fields, "per_board")
USUAL = _("The usual")


def _points(label: Any) -> forms.Field:
    widget = forms.NumberInput({"placeholder": USUAL})
    return points_field(label, -100, 100, required=False, widget=widget)


def _total(label: Any) -> forms.Field:
    widget = forms.NumberInput({"placeholder": USUAL})
    return forms.IntegerField(
        label=label, required=False, min_value=0, max_value=10_000, widget=widget
    )


def _who_plays(league: League) -> object:
    if league.has_partners:
        return league.get_entry_kind().has_partner or ROTATING
    return TEAMS if league.get_entry_kind().has_squads else ""


class LeagueSettings(RulesForm, EventSettings, BoardSettings):
    prominent_rules = ("teams",)
    error_fields = {
        "points": "win",
        "walkover_totals": "walkover_won",
        "tiebreaks": "tiebreak0",
        "boards": "rules.teams",
        "points.per_board": "per_board",
        "turn_seconds": "turn",
        "autorun": "auto_start",
        "autorun.starts_at": "auto_start",
    }

    name = forms.CharField(label=_("League name"), max_length=80)
    format = forms.ChoiceField(label=_("Format"), choices=format_choices)
    friendly = forms.BooleanField(label=_("A friendly: do not rate it"), required=False)
    legs = forms.TypedChoiceField(
        label=_("In a round robin, opponents meet"),
        coerce=int,
        initial=1,
        choices=[(1, _("Once")), (2, _("Twice"))],
    )
    table_size = forms.TypedChoiceField(
        label=_("In a league of tables, a full one seats"),
        coerce=int,
        initial=4,
        choices=[(4, "4"), (3, "3")],
    )
    withdrawal = forms.ChoiceField(
        label=_("When somebody withdraws from a round robin"),
        initial="keep",
        choices=WITHDRAWALS.items(),
    )
    third_place = forms.BooleanField(
        label=_("A knockout has a match for third place"), required=False
    )
    win = _points(_("Points for a win"))
    draw = _points(_("For a draw"))
    loss = _points(_("For a loss"))
    walkover_won, walkover_lost = _total(_("A walkover is booked as")), _total(_("against"))

    def add_settings_fields(self, league: League | None = None) -> None:
        self.add_event_fields(league)
        self.add_board_fields(league)
        self.fields["format"].initial = next(iter(FORMATS))
        self.fields["format"].help_text = " ".join(gettext(f.summary) for f in FORMATS.values())
        self.add_rule_fields({**league.rules, "teams": _who_plays(league)} if league else {})
        self.fields["rules.teams"] = forms.TypedChoiceField(
            label=_("Who plays"),
            required=False,
            choices=[
                ("", _("Single players")),
                (True, _("Fixed pairs")),
                (ROTATING, _("Rotating partners, at tables of four")),
                (TEAMS, _("Teams, on several boards")),
            ],
            coerce=lambda who: None if who == TEAMS else True,
            empty_value=None,
        )
        for index in range(len(TIEBREAKS)):
            self.fields[f"tiebreak{index}"] = forms.ChoiceField(
                label=gettext("Tie-break %(n)s") % {"n": index + 1},
                required=False,
                choices=[("", "—"), *TIEBREAKS.items()]
                if index
                else [("", USUAL), ("none", _("None")), *TIEBREAKS.items()],
            )

    def teams_field(self) -> forms.BoundField:
        return self["rules.teams"]

    def sections(self) -> list[list[forms.BoundField]]:
        tiebreaks = [name for name in self.fields if name.startswith("tiebreak")]
        groups = [
            ("legs", "table_size", "withdrawal"),
            (*POINTS, "walkover_won", "walkover_lost"),
            tiebreaks,
        ]
        return [[self[name] for name in group] for group in groups]

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        self._check_partners()
        if "format" not in data:
            return
        self.check_event_settings(FORMATS[data["format"]])
        self.check_boards()
        if (data["walkover_won"] is None) != (data["walkover_lost"] is None):
            self.add_error("walkover_lost", _("Give both of a walkover's totals, or neither."))
        for name in self.touched.keys() & OWN_SETTINGS:
            having = [format for format in FORMATS.values() if name in format.own_settings]
            if FORMATS[data["format"]] not in having and data[name] != (
                self.fields[name].initial or False
            ):
                message = gettext(
                    "Only “%(format)s” has this choice. Put it back, or use that format."
                )
                self.add_error(name, message % {"format": gettext(having[0].title)})
        if data["tiebreak0"] in ("", "none") and set(self._tiebreaks()) - {"none"}:
            self.add_error("tiebreak0", _("Choose the first tie-break too, or clear the others."))

    def _check_partners(self) -> None:
        data, who = self.cleaned_data, str(self["rules.teams"].value())
        can_rotate = FORMATS[data["format"]].with_partners is not None
        if who == ROTATING and not can_rotate and "format" not in self.touched:
            data["format"] = next(name for name, format in FORMATS.items() if format.with_partners)
            self.touched["format"] = data["format"]
        elif who == ROTATING and not can_rotate:
            self.add_error("format", _("Partners rotate only in a league of tables."))
        elif who == "True" and can_rotate:
            self.add_error("rules.teams", _("A league of tables is played by individuals."))

    def _tiebreaks(self) -> list[str]:
        data = self.cleaned_data
        return [value for name, value in data.items() if name.startswith("tiebreak") and value]

    def chosen_settings(self) -> dict[str, Any]:
        data, chosen = self.cleaned_data, self._tiebreaks()
        walkover = [data["walkover_won"], data["walkover_lost"]]
        points = {name: float(data[name]) for name in POINTS if data[name] is not None}
        return {
            **{name: data[name] for name in ("name", "format", "best_of", *OWN_SETTINGS)},
            "boards": self.chosen_boards(),
            **self.event_settings(),
            "rules": self.chosen_rules(),
            "rated": False if data["friendly"] else None,
            "points": points or None,
            "walkover_totals": None if None in walkover else walkover,
            "tiebreaks": [name for name in chosen if name != "none"] if chosen else None,
        }


class NewLeagueForm(HistoryForm, LeagueSettings):
    template = "admin/leagues/league/new_league.html"
    title = _("New league")
    slug: str | None  # of the club that it was opened from

    def prepare(self) -> None:
        self.add_settings_fields()
        clubs = clubs_run_by(self.account)
        self.fields["club"] = forms.ModelChoiceField(
            clubs, label=_("Club"), empty_label=None, initial=self.slug
        )

    def save(self) -> None:
        club, name = self.cleaned_data["club"], self.cleaned_data["name"]
        if start := self.cleaned_data["auto_start"]:  # it was read before the club was known
            self.cleaned_data["auto_start"] = start.replace(tzinfo=club.zone)
        lock_club(club.pk)
        running = club.leagues.filter(status="open").values_list("name", flat=True)
        if search_form(name) in map(search_form, running):
            message = _("A league of this name is running already. Use that one, or another name.")
            raise Invalid(message, attr="name")
        self.made = leagues.create_league(self.account, club, **self.chosen_settings())


class SettingsForm(SeasonForm, LeagueSettings):
    template = "admin/leagues/league/settings.html"
    title, tab = _("Settings"), "settings"
    edits = True
    too_late = leagues.FIXED_AFTER_ROUND_1

    def prepare(self) -> None:
        league = self.league
        self.add_settings_fields(league)
        self.initial.update(
            {name: getattr(league, name) for name in ("name", "format", *OWN_SETTINGS)}
        )
        self.initial.update(league.points or {}, friendly=league.rated is False)
        walkover = league.walkover_totals or ()
        self.initial.update(zip(("walkover_won", "walkover_lost"), walkover, strict=False))
        tiebreaks = ["none"] if league.tiebreaks == [] else league.tiebreaks or []
        self.initial.update({f"tiebreak{index}": name for index, name in enumerate(tiebreaks)})
        if self.season.rounds:
            for name, field in self.fields.items():
                if _setting_of(name) not in LATE_SETTINGS:
                    field.disabled, field.required = True, False
            self.fields["round_count"].disabled = league.get_format().has_last_round

    def clean_round_count(self) -> int | None:
        return checked_round_count(self, [self.season])

    def save(self) -> None:
        changed = {"mail_from", *map(_setting_of, self.touched)}
        changed |= {"boards"} if "rules.teams" in self.touched else set()
        # The time and the number that are shown may have come from `autorun`, and must outlast it.
        changed |= {"turn_seconds", "round_count"} if "autorun" in changed else set()
        settings = {
            name: value for name, value in self.chosen_settings().items() if name in changed
        }
        if settings.get("autorun") and "auto_start" not in self.touched:
            del settings["autorun"]["starts_at"]  # the form shows no seconds
        leagues.update_league(self.season, self.account, **settings)


def _setting_of(field: str) -> str:
    starts = {"rules.": "rules", "tiebreak": "tiebreaks", "walkover": "walkover_totals"}
    starts |= {
        "auto_": "autorun",
        "turn": "turn_seconds",
        "boards_": "boards",
        "friendly": "rated",
        **dict.fromkeys(POINTS, "points"),
    }
    return next((setting for start, setting in starts.items() if field.startswith(start)), field)
