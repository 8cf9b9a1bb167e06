"""Dating rounds, and moving one fixture."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import count
from typing import Any
from uuid import UUID

from django import forms
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.admin import page_url
from conventions.forms.fields import date_field, moment_field
from conventions.refusals import NotFound
from leagues.admin.base_forms import LeaguesForm, SeasonForm
from leagues.fixtures import calendars
from leagues.formats.calendars import Calendar
from leagues.models.entries import MAX_VENUE_LENGTH
from leagues.season.season import Season
from leagues.season.times import rounds_with_results, time_of

LONGEST_BROUGHT_FORWARD = timedelta(days=180)  # into the past; more is a slip in the year
SPARE_HOLIDAYS = 4  # empty boxes


class Dating(LeaguesForm):
    title = _("Calendar")
    button = _("Date the rounds")
    intro = _("Every round that has no result is dated, and so are those that you pair later.")
    template = "admin/leagues/rounds/calendar.html"

    first = date_field()
    every_days = forms.IntegerField(
        label=_("Days from one round to the next"), initial=7, min_value=1, max_value=366
    )
    time = forms.TimeField(
        label=_("Starting time"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )

    def prepare(self) -> None:
        seasons = self.seasons
        self.calendar = next((s.league.get_calendar() for s in seasons if s.league.calendar), None)
        self.fields["first"].label = _("The first of them is on")
        self.fields["first"].required = self.calendar is None
        skipped: Sequence[date] = ()
        if known := self.calendar:
            first = _next_day(seasons[0], known)
            self.initial.update(first=first, every_days=known.every_days, time=known.time)
            self.fields["first"].help_text = _("Clear it to date no more rounds.")
            skipped = [day for day in known.skip if first and day >= first]
        for index in range(len(skipped) + SPARE_HOLIDAYS):
            self.fields[f"skip{index}"] = field = date_field()
            field.label = _("No play on")
            field.initial = skipped[index] if index < len(skipped) else None

    def holidays(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("skip")]

    def consequences(self) -> list[str]:
        lines = []
        for season in self.seasons:
            passed = rounds_with_results(season)
            if numbers := [r.number for r in season.rounds if r.number not in passed]:
                text = gettext("%(name)s: rounds to date, from round %(first)s on: %(count)s")
                lines.append(
                    text % {"name": season.league, "first": numbers[0], "count": len(numbers)}
                )
            own = [f for f in season.fixtures if f.round in numbers and f.starts_at]
            if moved := [f for f in own if not (f.is_settled or time_of(season, f))]:
                text = gettext(
                    "With a starting time, these go back to their round's day: %(fixtures)s"
                )
                lines.append(text % {"fixtures": season.describe(moved)})
        return lines

    def state(self) -> object:
        return self.changes, [season.league.calendar for season in self.seasons]

    def chosen(self) -> Calendar | None:
        data = self.cleaned_data
        skip = tuple(filter(None, (data[field.name] for field in self.holidays())))
        return data["first"] and Calendar(data["first"], data["every_days"], data["time"], skip)

    def clean(self) -> None:
        calendar = None if self.errors else self.chosen()
        for field in self.holidays() if calendar else ():
            if (day := self.cleaned_data[field.name]) and calendar and not calendar.falls_on(day):
                message = gettext("No round would be on %(day)s anyway. Give a round's own day.")
                self.add_error(field.name, message % {"day": date_format(day, "l, j E Y")})

    def save(self) -> None:
        for season in self.seasons:
            calendars.set_calendar(season, self.account, self.chosen())


def _next_day(season: Season, calendar: Calendar) -> date | None:
    """Of the first round that has no result."""
    passed = rounds_with_results(season)
    number = next(number for number in count(1) if number not in passed)
    own = season.round(number).date if number <= len(season.rounds) else None
    return own or calendar.dates(number).get(number)


class CalendarForm(Dating, SeasonForm):
    next_page = "rounds"


class OneFixtureForm(SeasonForm):
    fixture_id: UUID

    def prepare(self) -> None:
        found = [fixture for fixture in self.season.fixtures if fixture.id == self.fixture_id]
        if not found:
            raise NotFound(_("This fixture is gone: its round was paired again."))
        self.fixture = found[0]
        self.title = capfirst(self.season.describe(found))

    def next_url(self) -> str:
        return page_url(self.league, "results", self.fixture.round)


class MoveForm(OneFixtureForm):
    edits = True
    intro = _("Its players are told. Leave the time empty for its round's date.")

    starts_at = moment_field(_("Starts at"))
    venue = forms.CharField(label=_("Venue"), required=False, max_length=MAX_VENUE_LENGTH)

    def prepare(self) -> None:
        super().prepare()
        start = self.fixture.starts_at and timezone.localtime(self.fixture.starts_at)
        self.initial.update(
            starts_at=start and start.strftime("%Y-%m-%dT%H:%M"), venue=self.fixture.venue
        )

    def require_possible(self) -> None:
        super().require_possible()
        calendars.require_movable(self.fixture)

    def clean(self) -> None:
        start = self.cleaned_data.get("starts_at") if "starts_at" in self.touched else None
        today = self.league.club.today
        if (
            start
            and start.date() < min(today, self.fixture.date or today) - LONGEST_BROUGHT_FORWARD
        ):
            self.add_error("starts_at", _("That is months before its round. Check the year."))

    def save(self) -> None:
        changes: dict[str, Any] = {name: self.cleaned_data[name] for name in self.touched}
        calendars.move_fixture(self.season, self.account, self.fixture_id, **changes)
