"""The steps that a competition's leagues take together."""

from contextlib import suppress
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.refusals import Invalid, Refusal
from leagues.admin.competition.competition_forms import CompetitionForm
from leagues.admin.league.announcement_forms import Announcing, Unannouncing
from leagues.admin.league.calendar_forms import Dating
from leagues.admin.league.pairing_forms import Pairing
from leagues.admin.league.round_forms import Redating, Undoing
from leagues.admin.league.status_forms import Closing, EndingEarly, Reopening
from leagues.competitions import stages
from leagues.competitions.state import NewLeague, next_title, planned_names, stamp_of_competition
from leagues.formats.plans import TieOnLine
from leagues.models import Competition
from leagues.refusals import WrongRoundNumber
from leagues.season.history import club_stamp
from players.names import MAX_NAME_LENGTH


class RunningForm(CompetitionForm):
    def require_possible(self) -> None:
        self.competition_state.require_running()


class CalendarsForm(Dating, RunningForm):
    pass


class DateAllForm(Redating, RunningForm):
    pass


class PairAllForm(Pairing, RunningForm):
    def prepare(self) -> None:
        self.seasons = self.competition_state.to_pair(self.number)
        super().prepare()

    def require_possible(self) -> None:
        super().require_possible()
        stages.leagues_to_pair(self.competition_state, self.number)

    @classmethod
    def stamp(cls, subject: Competition) -> object:
        return stamp_of_competition(subject)


class UndoAllForm(Undoing, CompetitionForm):
    def prepare(self) -> None:
        self.seasons = self.competition_state.to_undo(self.number)

    def require_possible(self) -> None:
        if not self.seasons:
            raise WrongRoundNumber(_("None of its leagues has that round."))
        super().require_possible()


class CloseAllForm(Closing, RunningForm):
    intro = _("Their tables become final. Each can be reopened for a late correction.")

    def prepare(self) -> None:
        self.title = self.button = gettext(self.competition.get_plan().close_label)
        super().prepare()


class EndAllEarlyForm(EndingEarly, RunningForm):
    pass


class ReopenAllForm(Reopening, CompetitionForm):
    title = button = _("Reopen its leagues")

    def prepare(self) -> None:
        self.seasons = self.competition_state.in_view
        super().prepare()


class AnnounceAllForm(Announcing, CompetitionForm):
    def prepare(self) -> None:
        self.seasons = self.competition_state.in_view
        super().prepare()

    def require_possible(self) -> None:
        if not self.seasons:
            raise Invalid(
                _("It has no leagues yet. Until then, put news in its notes, under Settings.")
            )


class UnannounceAllForm(Unannouncing, CompetitionForm):
    def prepare(self) -> None:
        self.seasons = self.competition_state.in_view


class AdvanceForm(RunningForm):
    """It shows the new leagues first. A shared place across a line is settled on the same page."""

    template = "admin/leagues/competition/advance.html"
    is_brief = True

    @classmethod
    def stamp(cls, subject: Competition) -> object:
        return stamp_of_competition(subject), club_stamp(subject.club)

    def prepare(self) -> None:
        plan = self.competition.get_plan()
        self.title = self.button = gettext(plan.advance_label)
        self.ties: list[list[UUID]] = []
        self.planned: list[NewLeague] = []
        if plan.starts_new_season:
            self.fields["name"] = forms.CharField(
                label=_("Its name"),
                max_length=MAX_NAME_LENGTH,
                initial=next_title(self.competition.name),
            )
        with suppress(Refusal):  # `require_possible` tells of it
            try:
                self.planned = self.competition_state.advance()
            except TieOnLine as found:
                self.ties = found.ties
                self.planned = self.competition_state.advance(
                    [pk for level in self.ties for pk in level]
                )
        for level in self.ties:
            for entry in level:
                self.fields[str(entry)] = forms.IntegerField(
                    label=self.competition_state.label(entry), min_value=1, max_value=len(level)
                )

    def require_possible(self) -> None:
        if self.competition_state.has_advanced:
            raise Invalid(_("It has advanced already."))
        with self.linking_to_results():
            if not self.planned:
                self.competition_state.advance()

    def tie_fields(self) -> list[list[forms.BoundField]]:
        return [[self[str(entry)] for entry in level] for level in self.ties]

    def preview(self) -> list[tuple[str, list[tuple[str, str, bool]]]]:
        """Each league's entries, with where each comes from, and whether a tie leaves it open."""
        level = {entry for tie in self.ties for entry in tie}
        came_from: dict[UUID, tuple[str, str]] = {}
        for season in self.competition_state.first_stage:
            part = season.league.short_name
            for row in season.standings():
                came_from[row.entry] = (
                    season.labels[row.entry],
                    gettext("%(league)s, place %(place)s") % {"league": part, "place": row.place},
                )
        for tie in self.ties:
            either = gettext(" or ").join(came_from[entry][0] for entry in tie)
            came_from |= {entry: (either, came_from[entry][1]) for entry in tie}
        names = planned_names(self.competition, self.planned)
        return [
            (name, [(*came_from[entry.pk], entry.pk in level) for entry in league.entries])
            for name, league in zip(names, self.planned, strict=True)
        ]

    def state(self) -> object:
        return [[entry.pk for entry in league.entries] for league in self.planned], self.ties

    def clean(self) -> None:
        for level in () if self.errors else self.ties:
            if len({self.cleaned_data[str(entry)] for entry in level}) < len(level):
                self.add_error(str(level[-1]), _("Give each of them a different number."))

    def save(self) -> None:
        data = self.cleaned_data
        order = [pk for level in self.ties for pk in sorted(level, key=lambda pk: data[str(pk)])]
        self.made = stages.advance(self.competition_state, self.account, order, data.get("name"))
