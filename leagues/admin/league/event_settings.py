"""The settings that are about a league's people and its room, and not its game."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from conventions.forms.base import DeskForm
from conventions.forms.fields import moment_field
from games.models.turns import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from leagues.admin.league.time_fields import check_time, initial_time, seconds_in, unit_field
from leagues.autorun.schedule import MAX_ROUND_SECONDS, MIN_SECONDS
from leagues.formats.base import LeagueFormat
from leagues.models import League
from leagues.models.announcements import MAX_TEXT_LENGTH
from leagues.models.leagues import SIGNUPS
from leagues.season.limits import MAX_CAPACITY, MAX_FIRST_TABLE, MAX_ROUNDS
from leagues.season.mailing import mail_origin
from leagues.season.season import Season
from leagues.wording import TIMEOUTS

_AS_TYPED = ("notes", "first_table", "signup", "capacity", "mail", "on_timeout", "round_count")


def signup_field() -> forms.Field:
    return forms.ChoiceField(label=_("Signing up"), choices=SIGNUPS.items(), initial="closed")


def capacity_field() -> forms.Field:
    return forms.IntegerField(
        label=_("Places"),
        required=False,
        min_value=1,
        max_value=MAX_CAPACITY,
        help_text=_("Past this, those who sign up wait."),
    )


def round_count_field() -> forms.Field:
    return forms.IntegerField(
        label=_("Number of rounds"),
        required=False,
        min_value=1,
        max_value=MAX_ROUNDS,
        help_text=_(
            "For a Swiss or tables. If it is empty, you pair rounds until you close the league, "
            "and one that runs itself plays enough to find a winner."
        ),
    )


def checked_round_count(form: DeskForm, seasons: Iterable[Season]) -> int | None:
    count: int | None = form.cleaned_data["round_count"]
    paired = max((len(season.rounds) for season in seasons), default=0)
    if count and count < paired and "round_count" in form.touched:
        message = _("Round %(number)s is paired already. Undo that pairing first.")
        raise forms.ValidationError(message % {"number": paired})
    return count


def notes_field() -> forms.Field:
    return forms.CharField(
        label=_("Notes"),
        required=False,
        max_length=MAX_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("For its public page: where you meet, or the entry fee."),
    )


class EventSettings(DeskForm):
    site: str  # for the links in mail

    notes = notes_field()
    first_table = forms.IntegerField(
        label=_("First table"), initial=1, min_value=1, max_value=MAX_FIRST_TABLE
    )
    signup, capacity = signup_field(), capacity_field()
    mail = forms.BooleanField(
        label=_("Mail members their fixtures, and your announcements"), required=False
    )
    turn = forms.IntegerField(label=_("Time for a turn"), required=False, min_value=1)
    turn_unit = unit_field(3600)
    on_timeout = forms.TypedChoiceField(
        label=_("If time runs out"),
        required=False,
        choices=[("", _("The usual")), *TIMEOUTS.items()],
        empty_value=None,
        help_text=_(
            "Usually a bot moves if a turn is under an hour, and otherwise the match is lost."
        ),
    )
    auto_start = moment_field(_("Round 1 starts at"))
    auto_round = forms.IntegerField(label=_("Time for a round"), required=False, min_value=1)
    auto_round_unit = unit_field(86400)
    round_count = round_count_field()

    def add_event_fields(self, league: League | None = None) -> None:
        if not settings.CAN_SEND_MAIL:
            self.fields["mail"].help_text = _("This site sends no mail at present.")
        for name in _AS_TYPED if league else ():
            self.initial[name] = getattr(league, name)
        if league and league.seconds_a_turn:
            self.initial.update(initial_time("turn", league.seconds_a_turn))
        if league and (autorun := league.autorun):
            start = timezone.localtime(datetime.fromisoformat(autorun["starts_at"]))
            self.initial["auto_start"] = start.strftime("%Y-%m-%dT%H:%M")
            self.initial["round_count"] = autorun["rounds"] or league.round_count
            self.initial.update(initial_time("auto_round", autorun["round_seconds"]))

    def room_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("signup", "capacity", "first_table") if name in self.fields]

    def autorun_fields(self) -> list[list[forms.BoundField]]:
        rows = [("start",), ("round", "round_unit")]
        return [[self[f"auto_{name}"] for name in row] for row in rows]

    def has_online_settings(self) -> bool:
        names = ("turn", "on_timeout", "auto_start", "auto_round")
        return any(self[name].value() for name in names)

    def check_event_settings(self, format: LeagueFormat) -> None:
        data = self.cleaned_data
        if data.get("capacity") and data["signup"] == "closed" and "capacity" in self.touched:
            self.add_error("capacity", _("Places are for signing up. Open that, or clear this."))
        check_time(self, "turn", MIN_TURN_SECONDS, MAX_TURN_SECONDS)
        if data["round_count"] and format.has_last_round and "round_count" in self.touched:
            self.add_error("round_count", _("This format knows its own last round. Clear this."))
        if not (data["auto_start"] or data["auto_round"]):
            return
        start = data["auto_start"] if "auto_start" in self.touched else None
        if start and start < timezone.now() - timedelta(days=1):
            self.add_error("auto_start", _("That is in the past. Check the date."))
        for name in ("auto_start", "auto_round", "turn"):
            if name not in self.errors and not data[name]:
                self.add_error(name, _("A league that runs itself needs this too."))
        check_time(self, "auto_round", MIN_SECONDS, MAX_ROUND_SECONDS)

    def event_settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        autorun = data["auto_start"] and {
            "starts_at": data["auto_start"].isoformat(),
            "rounds": data["round_count"],
            "round_seconds": seconds_in(data, "auto_round"),
        }
        chosen = {name: data[name] for name in _AS_TYPED if name in data}
        chosen["turn_seconds"] = seconds_in(data, "turn")
        return {**chosen, "autorun": autorun, "mail_from": mail_origin(self.site)}
