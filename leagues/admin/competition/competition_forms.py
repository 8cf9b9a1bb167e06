"""Starting a competition, filling it, changing it, and taking those back."""

from typing import Any

from django import forms
from django.db.models import Max
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.admin import page_url
from conventions.forms.fields import ticks
from conventions.refusals import Invalid, NotFound
from leagues.admin.base_forms import ClubForm, LeaguesForm
from leagues.admin.competition.entrant_fields import EntrantsForm
from leagues.admin.competition.plan_fields import PlanForm
from leagues.admin.league.event_settings import (
    capacity_field,
    checked_round_count,
    notes_field,
    round_count_field,
    signup_field,
)
from leagues.admin.league.settings_form import LeagueSettings
from leagues.competitions import competitions
from leagues.competitions.state import CompetitionState, get_competition, league_name
from leagues.entries import entries
from leagues.entries.waiting_list import entry_kind_of, queue_of
from leagues.formats.plans import PLANS
from leagues.formats.registry import FORMATS
from leagues.models import Competition, League
from leagues.season.history import club_stamp, deleted_leagues
from leagues.season.season import Season
from leagues.setup.leagues import update_league
from players.models import Club
from players.names import MAX_NAME_LENGTH, search_form, sort_form
from players.queries.clubs import list_members


class CompetitionForm(LeaguesForm):
    subject: Competition
    names_leagues = True

    def __init__(self, data: Any, account: Any, subject: Competition, **which: Any) -> None:
        self.competition = get_competition(subject.pk)  # as it is now that it is locked
        self.competition_state = CompetitionState(self.competition, at_desk=True)
        self.seasons = self.competition_state.running
        kind = entry_kind_of(self.competition)
        self.in_teams, self.in_pairs = kind.has_squads, kind.has_partner
        super().__init__(data, account, self.competition, **which)

    @classmethod
    def lock(cls, subject: Competition, data: QueryDict) -> None:
        competitions.lock_competition(subject.club_id, subject.pk)


class NewCompetitionForm(ClubForm, LeagueSettings, PlanForm, EntrantsForm):
    template = "admin/leagues/competition/new_competition.html"
    button = _("Create the competition")
    names_leagues = True
    plan: str  # its kind
    error_fields = {"entries": "names"}

    @classmethod
    def stamp(cls, subject: Club) -> object:
        return club_stamp(subject)

    def prepare(self) -> None:
        if self.plan not in PLANS:
            raise NotFound
        self.title = gettext(PLANS[self.plan].title)
        self.has_entries = PLANS[self.plan].advances
        self.add_settings_fields()
        self.add_plan_fields({"kind": self.plan, **PLANS[self.plan].usual})
        self.fields["name"].label = _("Competition name")
        self.fields["format"].label = _("Format of its leagues")
        if self.has_entries:
            self.add_entrant_fields(
                self.subject, self.data.get("rules.teams") == "True", in_teams=None
            )
        else:
            del self.fields["signup"], self.fields["capacity"]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        self.check_plan()
        data = self.cleaned_data
        if not self.has_entries and data["auto_start"]:
            self.add_error("auto_start", _("Set this for each evening, in its own settings."))
        elif self.has_entries:
            self.check_entrants(self.is_for_teams)
            if data["signup"] != "closed" and (data.get("names") or data.get("ticked")):
                message = _(
                    "People sign up until the leagues are made. Name nobody yet, or close this."
                )
                self.add_error("signup", message)

    def save(self) -> None:
        settings, club = self.chosen_settings(), self.subject
        name = settings.pop("name")
        if search_form(name) in map(search_form, club.competitions.values_list("name", flat=True)):
            raise Invalid(
                _("The club has a competition of this name. Choose another."), attr="name"
            )
        terms = {key: settings.pop(key) for key in ("signup", "capacity") if key in settings}
        entrants = self.entrants() if self.has_entries else []
        self.made = competitions.create_competition(
            self.account, club, name, self.chosen_plan(), settings, entrants, **terms
        )


class CompetitionSettingsForm(CompetitionForm, PlanForm):
    template = "admin/leagues/competition/settings.html"
    title, tab = _("Settings"), "settings"
    intro = _("Each of its leagues has its own settings, on its own page.")
    edits = True

    name = forms.CharField(label=_("Competition name"), max_length=MAX_NAME_LENGTH)

    def prepare(self) -> None:
        competition, state = self.competition, self.competition_state
        self.add_plan_fields(competition.plan)
        for field in self.plan_fields():
            is_fixed = state.has_advanced or (field.name == "plan.count" and state.seasons)
            field.field.disabled = bool(is_fixed)
        if state.awaits_entries:
            self.fields.update(signup=signup_field(), capacity=capacity_field())
        if not competition.get_plan().advances:
            label = _("The series is over")
            self.fields["is_finished"] = forms.BooleanField(label=label, required=False)
        self.own = [name for name in self.fields if not name.startswith("plan.")]
        self.initial.update({name: getattr(competition, name) for name in self.own})
        if state.awaits_entries:
            self.fields["notes"] = notes_field()
            self.fields["notes"].help_text = _("Those who have signed up are told of a change.")
            self.initial["notes"] = competition.settings.get("notes", "")
        self.first_stage = [season for season in state.first_stage if season.league.is_open]
        model = self.first_stage[0].league if self.first_stage else League(**competition.settings)
        if model.format and not (model.get_format().has_last_round or state.has_advanced):
            self.fields["round_count"] = round_count_field()
            self.initial["round_count"] = model.round_count

    def clean_round_count(self) -> int | None:
        return checked_round_count(self, self.first_stage)

    def clean(self) -> None:
        if not self.errors:
            self.check_plan()

    def save(self) -> None:
        changes = {name: self.cleaned_data[name] for name in self.own if name in self.touched}
        shared = {
            name: self.cleaned_data[name] for name in self.touched.keys() & {"notes", "round_count"}
        }
        if shared:
            changes["settings"] = {**self.competition.settings, **shared}
        for season in self.first_stage if "round_count" in shared else ():
            update_league(season, self.account, round_count=shared["round_count"])
        competitions.update_competition(
            self.competition_state, self.account, plan=self.chosen_plan(), **changes
        )


class CheckInForm(CompetitionForm, EntrantsForm):
    @classmethod
    def stamp(cls, subject: Competition) -> object:
        last = subject.club.changes.aggregate(Max("pk"))
        return last, club_stamp(subject.club), list(subject.signups.order_by("pk").values())


class FillForm(CheckInForm):
    template = "admin/leagues/competition/fill.html"
    title = _("Check in")
    button = _("Make the leagues")
    error_fields = {"entries": "names"}
    keeps_draft = True

    def prepare(self) -> None:
        competition = self.competition
        self.queue = {players[0]: players for players in queue_of(competition)}
        signed_up = {pk for players in self.queue.values() for pk in players}
        members = list_members(competition.club.memberships.filter(player__in=signed_up))
        labels = {member.player_id: member.label for member in members}
        choices = []
        for place, players in enumerate(self.queue.values(), start=1):
            name = " & ".join(labels[pk] for pk in players)
            if (beyond := place - (competition.capacity or place)) > 0:
                name += " · " + gettext("waiting, number %(place)s") % {"place": beyond}
            choices.append((max(0, beyond), sort_form(name), players[0], name))
        if choices:
            self.initial["order"] = "rating"  # or somebody who walks in would be the top seed
            label = _("Who of those who signed up has come?")
            self.fields["came"] = ticks(label, [choice[2:] for choice in sorted(choices)])
        self.add_entrant_fields(competition.club, self.in_pairs, signed_up, self.in_teams)
        drawn = _last_drawn(competition)
        for name in ("came",) if self.in_pairs else ("came", "ticked"):
            offered = getattr(self.fields.get(name), "choices", ())
            self.initial[name] = [pk for pk, _label in offered if str(pk) in drawn]

    def require_possible(self) -> None:
        competitions.require_unfilled(self.competition_state)

    def clean(self) -> None:
        self.check_entrants(self.in_teams)

    def save(self) -> None:
        came = [self.queue[pk] for pk in self.queue if pk in self.cleaned_data.get("came", ())]
        competitions.fill(self.competition_state, self.account, self.entrants(came))


def _last_drawn(competition: Competition) -> set[str]:
    """Returns the players of the draw that was undone last, so that nobody checks in twice."""
    drawn: set[str] = set()
    for deletion in reversed(deleted_leagues(competition.club).values()):
        owner, role, position = deletion.facts.get("place", [None] * 3)
        if (owner, role) == (str(competition.pk), competition.get_plan().role):
            drawn.update(pk for players in deletion.facts["entries"] for pk in players)
            if not position:
                break
    return drawn


class EveningForm(CheckInForm):
    keeps_draft = True
    template = "admin/leagues/competition/fill.html"
    title = button = _("Start an evening")
    intro = _("Choose those who have come. With nobody, you can enter them later.")

    name = forms.CharField(label=_("League name"), max_length=MAX_NAME_LENGTH)

    def prepare(self) -> None:
        competition, number = self.competition, len(self.competition_state.seasons)
        self.initial["name"] = league_name(competition.name, "event", number, 0)
        self.add_entrant_fields(competition.club, self.in_pairs, (), self.in_teams)

    def require_possible(self) -> None:
        competitions.require_series(self.competition)

    def state(self) -> object:
        return len(self.competition_state.seasons)

    def clean(self) -> None:
        self.check_entrants(self.in_teams)

    def save(self) -> None:
        settings = {"format": next(iter(FORMATS)), **self.competition.settings}
        name = self.cleaned_data["name"]
        league = competitions.add_event(self.competition_state, self.account, name, **settings)
        if chosen := self.entrants():
            entries.enter(Season(league, at_desk=True), self.account, chosen)


class TakeBackForm(CompetitionForm):
    def prepare(self) -> None:
        self.title = self.button = (
            _("Undo the finals") if self.competition_state.finals else _("Undo the draw")
        )

    def require_possible(self) -> None:
        self.doomed = competitions.leagues_to_take_back(self.competition_state)

    def consequences(self) -> list[str]:
        after = (
            gettext("The groups are reopened.")
            if self.competition_state.finals
            else gettext("You then check in again.")
        )
        return [*_deleted(self.doomed), after]

    def save(self) -> None:
        competitions.take_back(self.competition_state, self.account)


class DeleteCompetitionForm(CompetitionForm):
    title = button = _("Delete the competition")

    def require_possible(self) -> None:
        competitions.require_deletable(self.competition_state, self.competition_state.seasons)

    def consequences(self) -> list[str]:
        lines, previous = _deleted(self.competition_state.seasons), self.competition.previous
        if signups := self.competition.signups.count():
            lines.append(gettext("Sign-ups that are lost with it: %(count)s") % {"count": signups})
        return lines + ([gettext("%(name)s is reopened.") % {"name": previous}] if previous else [])

    def save(self) -> None:
        competitions.delete_competition(self.competition_state, self.account)

    def next_url(self) -> str:
        previous = self.competition.previous
        return page_url(previous) if previous else page_url(self.competition.club, "leagues")


def _deleted(seasons: list[Season]) -> list[str]:
    return [gettext("%(name)s is deleted.") % {"name": season.league} for season in seasons]
