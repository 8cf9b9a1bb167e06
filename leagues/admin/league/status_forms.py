"""Pausing, closing, reopening, copying and deleting a league."""

from collections.abc import Iterator
from dataclasses import replace

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.admin import page_url
from conventions.refusals import Invalid
from leagues.admin.base_forms import LeaguesForm, SeasonForm, reason_field
from leagues.competitions.corrections import mismatches, what_a_correction_does
from leagues.display.honours import winners_of
from leagues.entries.going_back import reopen
from leagues.fixtures import unplayed
from leagues.refusals import FixturesUnsettled
from leagues.season.next_steps import owes_rounds, require_results
from leagues.season.season import Season
from leagues.season.status import set_status
from leagues.setup import deletion, leagues


def _confirmation(label: object) -> forms.Field:
    message = _("Tick this if you mean it.")
    return forms.BooleanField(label=str(label), error_messages={"required": message})


class Closing(LeaguesForm):
    def prepare(self) -> None:
        if any(map(owes_rounds, self.seasons)):
            self.fields["early"] = _confirmation(_("Close it although it is not finished"))

    def require_possible(self) -> None:
        super().require_possible()
        with self.linking_to_results():
            for season in self.seasons:
                require_results(season, season.fixtures)

    def consequences(self) -> list[str]:
        return [self.say(season, line) for season in self.seasons for line in _outcome(season)]

    def state(self) -> object:
        return self.changes, [len(season.rounds) for season in self.seasons]

    def save(self) -> None:
        for season in self.seasons:
            set_status(season, self.account, "closed")


def _outcome(season: Season) -> Iterator[str]:
    if owes_rounds(season):
        yield gettext("It still has rounds to play.")
    first = [season.labels[entry] for entry in winners_of(season)]
    if first[1:]:
        yield gettext("These share first place: %(names)s") % {"names": ", ".join(first)}
    elif first:
        yield gettext("The winner is %(names)s.") % {"names": first[0]}
    elif season.league.get_format().winners_advance:
        yield gettext("Nobody has won its final, so it will have no winner.")
    else:
        yield gettext("Nothing has been played, so it will have no winner.")
    yield from (str(one) for one in mismatches(season) if one.obstacle)


class CloseForm(Closing, SeasonForm):
    title = button = _("Close the league")
    intro = _("Its table becomes final. It can be reopened for a late correction.")


class EndingEarly(LeaguesForm):
    title = _("End the season early")
    button = _("Void the rest, and close")
    intro = _(
        "Every fixture with no result becomes void, and the table as it stands becomes final. "
        "Reopening can put those fixtures back."
    )

    reason = reason_field()

    def require_possible(self) -> None:
        super().require_possible()
        try:
            self.left = [(season, unplayed.unplayed_fixtures(season)) for season in self.seasons]
        except FixturesUnsettled:
            self.ways_on = [(page_url(self.subject, "cards"), _("Cards"))]
            raise

    def consequences(self) -> list[str]:
        lines = []
        for season, fixtures in self.left:
            own = [gettext("Fixtures that become void: %(count)s") % {"count": len(fixtures)}]
            if in_apps := [fixture for fixture in fixtures if fixture.match]:
                stopped = gettext("These have a match in an app, which is voided too: %(fixtures)s")
                own.append(stopped % {"fixtures": season.describe(in_apps)})
            lines += [self.say(season, line) for line in (*own, *_outcome(_as_voided(season)))]
        return lines

    def save(self) -> None:
        for season in self.seasons:
            unplayed.void_unplayed(season, self.account, self.cleaned_data["reason"])
            set_status(season, self.account, "closed")


def _as_voided(season: Season) -> Season:
    """Returns the season as it will be, since a void fixture can change who wins."""
    after = Season(season.league, at_desk=True)
    after.fixtures = [f if f.is_settled else replace(f, outcome="void") for f in season.fixtures]
    return after


class EndEarlyForm(EndingEarly, SeasonForm):
    pass


class Reopening(LeaguesForm):
    reason = reason_field()

    def prepare(self) -> None:
        self.seasons = [season for season in self.seasons if not season.league.is_open]
        voided = (own for s in self.seasons for own in unplayed.voided_at_closing(s).values())
        if count := sum(map(len, voided)):
            label = gettext("Put back the fixtures that were voided at the close: %(count)s")
            self.fields["restore"] = forms.BooleanField(
                label=label % {"count": count}, required=False
            )

    def require_possible(self) -> None:
        if not self.seasons:
            raise Invalid(_("This league is running already."))

    def consequences(self) -> list[str]:
        return [self.say(s, line) for s in self.seasons for line in what_a_correction_does(s)]

    def save(self) -> None:
        for season in self.seasons:
            reopen(season, self.account, self.cleaned_data["reason"])
            if self.cleaned_data.get("restore"):
                unplayed.restore_voided(season, self.account)


class ReopenForm(Reopening, SeasonForm):
    title = button = _("Reopen the league")


class CopyForm(SeasonForm):
    template = "admin/leagues/league/copy.html"
    title = button = _("Start next season")
    intro = _("It has the same settings and those who are still playing, seeded by this table.")

    name = forms.CharField(label=_("League name"), max_length=80)

    def prepare(self) -> None:
        self.started = list(self.league.next_seasons.order_by("created_at"))
        if self.started:
            self.fields["another"] = _confirmation(_("Start another all the same"))

    def require_possible(self) -> None:
        """It may be closed."""

    def state(self) -> object:
        return [league.pk for league in self.started]

    def save(self) -> None:
        self.made = leagues.copy_league(self.season, self.account, self.cleaned_data["name"])


class DeleteForm(SeasonForm):
    title = button = _("Delete the league")
    intro = _("You can restore it from the club's leagues, with its settings and entries.")

    def require_possible(self) -> None:
        deletion.require_league_deletable(self.season)

    def consequences(self) -> list[str]:
        lines = [
            gettext("Entries that go with it: %(count)s") % {"count": len(self.season.entries)}
        ]
        if self.season.rounds:
            lines.append(gettext("Its pairing is not kept."))
        return lines

    def save(self) -> None:
        deletion.delete_league(self.season, self.account)

    def next_url(self) -> str:
        return page_url(self.league.club, "leagues")


class PauseForm(SeasonForm):
    intro = _("While it is paused no round starts, and nobody forfeits. Matches in play go on.")

    def prepare(self) -> None:
        self.is_paused = bool(self.league.autorun and self.league.autorun["paused"])
        self.title = self.button = _("Let it run on") if self.is_paused else _("Pause it")

    def require_possible(self) -> None:
        super().require_possible()
        if not self.league.runs_itself:
            raise Invalid(_("This league does not run itself."))

    def state(self) -> object:
        return self.is_paused

    def save(self) -> None:
        leagues.update_league(self.season, self.account, autorun={"paused": not self.is_paused})
