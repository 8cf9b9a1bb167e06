"""Entering a team, and changing one."""

from typing import Any
from uuid import UUID

from django import forms
from django.utils.translation import gettext_lazy as _

from conventions.forms.fields import ticks
from conventions.refusals import Invalid
from leagues.admin.base_forms import SeasonForm, choice_of_id
from leagues.admin.league.entry_forms import EnteringForm
from leagues.admin.pasting import LinesField, NamesField, Pasted
from leagues.entries import teams
from leagues.entries.entries import change_entry, enter
from leagues.entries.places import Places
from leagues.models import League, Team
from leagues.models.entries import MAX_VENUE_LENGTH
from leagues.season.history import club_stamp
from leagues.spreadsheets.teams.rows import split_captain
from players.admin.member_fields import MemberChoices
from players.names import MAX_NAME_LENGTH, sort_form
from players.services.names import clean_name


class TeamsField(LinesField):
    """A team on each line, with its venue after an @."""

    def __init__(self) -> None:
        super().__init__(
            label=_("Paste teams, one a line: Red Lion A @ The Red Lion"),
            help_text=_("Only for teams. Add or import their squads afterwards, under Entries."),
        )

    def read(self, line: str) -> Team:
        name, _at, venue = " ".join(line.replace("\t", "@", 1).split()).partition("@")
        if len(venue) > MAX_VENUE_LENGTH:
            raise Invalid(_("A venue has at most %(most)s characters."), most=MAX_VENUE_LENGTH)
        return Team(clean_name(name), venue=venue.strip())


class SquadField(NamesField):
    """It also notes the lines that are marked as the captain's."""

    def clean(self, value: Any) -> list[list[str]]:
        lines = [split_captain(name) for (name,) in super().clean(value)]
        self.captains = [at for at, (_name, is_captain) in enumerate(lines) if is_captain]
        if self.captains[1:]:
            raise forms.ValidationError(_("Mark only one as the captain."))
        return [[name] for name, _is_captain in lines]


class TeamFields(SeasonForm):
    adds_members = True
    error_fields = {"players": "names"}
    next_page = "entries"

    name = forms.CharField(label=_("Team name"), max_length=MAX_NAME_LENGTH)
    venue = forms.CharField(
        label=_("Venue"),
        required=False,
        max_length=MAX_VENUE_LENGTH,
        help_text=_("Where it plays at home. Write it the same way for teams that share one."),
        widget=forms.TextInput({"list": "venues"}),
    )

    @classmethod
    def stamp(cls, subject: League) -> object:
        return club_stamp(subject.club, subject)

    def add_squad_fields(self, own: UUID | None = None) -> None:
        season = self.season
        self.squad = season.player_ids([own]) if own else []
        others = (entry for pk, entry in season.entries.items() if pk != own)
        self.elsewhere = {player.pk: entry for entry in others for player in entry.players}
        members = MemberChoices(self.league.club).listed
        squad = [(pk, season.names[pk]) for pk in self.squad]
        places = Places(season, own=season.entries[own] if own else None)
        free = [(pk, name) for pk, name in members if pk not in self.squad and places.is_free(pk)]
        moving = sorted(
            ((pk, f"{self.elsewhere[pk]}: {name}") for pk, name in members if pk in self.elsewhere),
            key=lambda choice: sort_form(choice[1]),
        )
        lists = {
            "squad": (_("Its squad. Untick anyone who leaves it"), squad),
            "ticked": (_("Tick the members who join it"), free),
            "moving": (_("Tick those who move to it from another team"), moving),
        }
        for name, (label, choices) in lists.items():
            if choices:
                self.fields[name] = ticks(label, choices)
        self.fields["names"] = self.names = SquadField(
            label=_("Paste players who join it, one a line"),
            help_text=_("Put (c) after the captain. Anyone who is not yet a member becomes one."),
        )
        self.fields["captain"] = choice_of_id(
            _("Captain"),
            [*squad, *free, *moving],
            required=False,
            help_text=_("With a login, they can send and confirm its cards from a phone."),
        )
        self.pasted = Pasted(
            self,
            self.league.club,
            finds_members=True,
            placed={p.pk: entry for entry in season.entries.values() for p in entry.players},
        )

    def venues(self) -> list[str]:
        return sorted({entry.venue for entry in self.season.entries.values()} - {""})

    def require_possible(self) -> None:
        super().require_possible()
        teams.require_teams(self.league)

    def clean(self) -> None:
        if not self.errors and self.names.captains and self.touched.get("captain"):
            self.add_error("captain", _("Another is marked (c) above. Take one of the two away."))

    def chosen_team(self) -> Team:
        """It makes members of those who are not, and takes those who move out of their squads."""
        data, pasted = self.cleaned_data, self.pasted.players_by_line()
        staying = [pk for pk in self.squad if pk in data.get("squad", ())]
        joining = [*data.get("ticked", ()), *(ids[0] for ids in pasted.values())]
        players = list(dict.fromkeys([*staying, *data.get("moving", ()), *joining]))
        captain = next(
            (pasted[at][0] for at in self.names.captains if at in pasted), data["captain"]
        )
        if "captain" not in self.touched and captain not in players:
            captain = None
        for entry in dict.fromkeys(self.elsewhere[pk] for pk in players if pk in self.elsewhere):
            rest = [player.pk for player in entry.players if player.pk not in players]
            change_entry(self.season, self.account, entry.pk, players=rest)
        return Team(data["name"], players, captain, data["venue"])


class NewTeamForm(TeamFields, EnteringForm):
    template = "admin/leagues/league/teams.html"
    title, tab = _("Entries"), "entries"
    button = _("Enter the team")

    def prepare(self) -> None:
        self.add_squad_fields()

    def save(self) -> None:
        enter(self.season, self.account, [self.chosen_team()])


class TeamForm(TeamFields):
    template = "admin/leagues/league/team.html"
    intro = _(
        "Boards that have been played keep who played them. If somebody who leaves is on a card "
        "that you have still to type, type that first."
    )
    edits = True

    def prepare(self) -> None:
        entry = self.season.entry(self.entry_id)
        self.title = str(entry)
        self.add_squad_fields(entry.pk)
        self.initial.update(
            name=entry.name, venue=entry.venue, squad=self.squad, captain=entry.captain_id
        )

    def save(self) -> None:
        change_entry(self.season, self.account, self.entry_id, **vars(self.chosen_team()))
