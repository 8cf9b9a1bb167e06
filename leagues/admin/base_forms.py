"""What the forms for a club, and those for a league, have in common."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import Any
from uuid import UUID

from django import forms
from django.db.models import Max, Model
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from conventions.admin import page_url
from conventions.forms.base import DeskForm
from conventions.forms.repeats import LONGEST_LINE
from games.models.events import MAX_REASON_LENGTH
from leagues.admin.asking_first import AskingFirst, asking_first
from leagues.display.history import in_words
from leagues.models import Change, League
from leagues.refusals import FixturesUnsettled
from leagues.season.locks import lock_club, lock_league, require_open
from leagues.season.season import Season, get_league
from notices.services.gathering import one_step
from players.models import Club


class HistoryForm(DeskForm):
    """It reports what it added to the history, so it can claim nothing that it did not do."""

    names_leagues = False  # for a step that changes several
    is_brief = False  # it leaves out the closing and making of leagues that its last line implies
    # After saving, it leads to this page of its subject, or of whatever `save` has `made`.
    next_page = "change"
    made: Model | None = None

    def submit(self) -> Any:
        self._last_change = Change.objects.aggregate(last=Max("pk", default=0))["last"]
        return super().submit()

    @contextmanager
    def saving(self) -> Iterator[None]:
        with super().saving(), one_step():
            yield

    def report(self) -> list[str]:
        own = Change.objects.filter(pk__gt=self._last_change, by=self.account.player_id)
        own = own.filter(league=None) if self.is_brief else own
        lines = in_words(own, LONGEST_LINE // 2, self.names_leagues)  # more names than fit
        return [line.what for line in reversed(lines)]

    def next_url(self) -> str:
        return page_url(self.made or self.subject, self.next_page)

    @contextmanager
    def linking_to_results(self) -> Iterator[None]:
        """If the block refuses because results are missing, the page links to where they go."""
        try:
            yield
        except FixturesUnsettled as refusal:
            self.ways_on = [(page_url(self.subject, "end"), _("End the season early"))]
            if refusal.round:
                label = _("Enter the results, or mark them as void")
                self.ways_on.insert(0, (page_url(self.subject, "results", refusal.round), label))
            raise


class ClubForm(HistoryForm):
    subject: Club

    @classmethod
    def lock(cls, subject: Club, data: QueryDict) -> None:
        lock_club(subject.pk)


class LeaguesForm(HistoryForm):
    """A step for one league, or for several of a competition's together."""

    seasons: Sequence[Season]
    number: int  # of the round in the address, if any
    tab: str | None = None  # set for a form that is shown among its subject's tabs

    def say(self, season: Season, text: str) -> str:
        """Puts the league's name before a sentence, where the page is about several."""
        return f"{season.league}. {text}" if self.names_leagues else text


class SeasonForm(LeaguesForm, AskingFirst):
    subject: League
    entry_id: UUID
    adds_members = False  # Such a form locks the club too, before the league.

    def __init__(self, data: Any, account: Any, subject: League, **which: Any) -> None:
        self.league = get_league(subject.pk)  # as it is now that it is locked
        self.season = Season(self.league, at_desk=True)
        self.seasons = [self.season]
        super().__init__(data, account, self.league, **which)

    @classmethod
    def lock(cls, subject: League, data: QueryDict) -> None:
        if cls.adds_members:
            lock_club(subject.club_id)
        lock_league(subject.pk)

    def require_possible(self) -> None:
        require_open(self.season)

    @contextmanager
    def saving(self) -> Iterator[None]:
        with super().saving(), asking_first(self.season, [self]):
            yield


def choice_of_id(label: Any, choices: Iterable[tuple[UUID, str]], **options: Any) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=[("", "—"), *choices], coerce=UUID, empty_value=None, **options
    )


def points_field(label: Any, least: int, most: int, **options: Any) -> forms.Field:
    """Takes whole points and halves."""
    return forms.DecimalField(
        label=label, min_value=least, max_value=most, step_size=Decimal("0.5"), **options
    )


def reason_field(required: bool = True) -> forms.CharField:
    return forms.CharField(
        label=_("Reason"),
        max_length=MAX_REASON_LENGTH,
        required=required,
        help_text=_("A word or two, for the history and for the players whom it affects."),
    )
