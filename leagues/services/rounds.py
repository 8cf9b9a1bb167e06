"""Making, dating and undoing rounds."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.dates import require_sensible
from conventions.snapshots import snapshot
from leagues.formats.results import Meeting
from leagues.models import Fixture, Round
from leagues.queries.attendance import away_in
from leagues.queries.fixtures import FixtureState
from leagues.queries.next_steps import blocking_fixtures as blocking_fixtures  # released here
from leagues.queries.seasons import Season, get_league, stamp_of
from leagues.refusals import FixturesUnsettled, RoundBegun, WrongRoundNumber
from leagues.services.calendars import move_rounds
from leagues.services.desk import (
    locked,
    note,
    note_entries,
    organising,
    require_open,
    require_organiser,
)
from leagues.services.fixtures import add_fixtures
from leagues.services.limits import require_room_for_entries, require_room_for_round
from leagues.services.pairing import HandPick, pair_next
from players.models import Account


def pair_round(
    league_id: UUID,
    account: Account,
    number: int,
    *,
    date: datetime.date | None = None,
    excused: Sequence[UUID] = (),
    absent: Sequence[UUID] = (),
    fixtures: Sequence[HandPick] | None = None,
) -> bool:
    """Says whether the round is new. Naming its number is what makes a second press harmless."""
    draft = RoundDraft(league_id, account, number, date, excused, absent, fixtures)
    draft.work_out()
    return draft.save()


@dataclass
class RoundDraft:
    """Pairing can be slow, so it is done before the lock, and again only if the league changed."""

    league_id: UUID
    account: Account
    number: int
    date: datetime.date | None = None
    excused: Sequence[UUID] = ()
    absent: Sequence[UUID] = ()
    fixtures: Sequence[HandPick] | None = None
    _stamp: object = field(default=None, init=False)

    def work_out(self) -> None:
        with snapshot():
            season = self._season = Season(get_league(self.league_id), at_desk=True)
            require_organiser(self.account, season.league.club_id)
            require_open(season)
            is_paired = 1 <= self.number <= len(season.rounds)
            self._meetings = None if is_paired else self._pair(season)
            self._stamp = stamp_of(season.league)

    def _pair(self, season: Season) -> list[Meeting]:
        if self.number != len(season.rounds) + 1:
            raise WrongRoundNumber(next=len(season.rounds) + 1)
        require_sensible(self.date, "date")
        require_room_for_round(self.number)
        if not season.rounds:
            require_room_for_entries(season.league, len(season.active))
        if waiting := blocking_fixtures(season):
            raise FixturesUnsettled(fixtures=season.describe(waiting))
        return pair_next(season, self.excused, self.absent, self.fixtures)

    def save(self) -> bool:
        with locked(self.league_id) as now:
            if stamp_of(now.league) != self._stamp:
                self.work_out()
            if self._meetings is None:
                return False
            season = self._season
            add_fixtures(
                season, self._meetings, dates={self.number: self.date} if self.date else {}
            )
            Round.objects.filter(pk=season.round(self.number).pk).update(
                absent=[*map(str, self.absent)], excused=[*map(str, self.excused)]
            )
            action = "paired" if self.fixtures is None else "paired_by_hand"
            away = [*self.absent, *self.excused]
            note_entries(season, self.account, action, away, round=self.number)
        return True


def set_date(league_id: UUID, account: Account, number: int, date: datetime.date | None) -> None:
    with organising(league_id, account) as season:
        round = season.round(number)
        if round.date != date:
            require_sensible(date, "date")
            changed = {"date": [day and day.isoformat() for day in (round.date, date)]}
            move_rounds(season, {number: date})
            note(season.league, account, "redated", round=number, changed=changed)


def undo_round(league_id: UUID, account: Account, number: int, reason: str = "") -> None:
    with organising(league_id, account) as season:
        first = first_to_undo(season, number)
        away = {str(entry): how for entry, how in away_in(season, first).items()}
        rounds = season.league.rounds.filter(number__gte=first)
        Fixture.objects.filter(round__in=rounds).delete()
        rounds.delete()
        note(season.league, account, "undone", why=reason, round=first, away=away)


def first_to_undo(season: Season, number: int) -> int:
    """The first round that undoing round `number` takes with it, or a refusal."""
    season.round(number)
    first = season.league.system.first_to_undo(len(season.rounds))
    if number < first:
        raise WrongRoundNumber(_("Only the last round, %(last)s, can be undone."), last=first)
    _refuse_if_any(season, [f for f in season.fixtures if f.round >= first and season.has_begun(f)])
    return first


def require_no_play(season: Season) -> None:
    _refuse_if_any(season, [*filter(season.holds_a_record, season.fixtures)])


def _refuse_if_any(season: Season, begun: Sequence[FixtureState]) -> None:
    if begun:
        message = _("First clear the result, or void the match, of: %(fixtures)s.")
        raise RoundBegun(message, fixtures=season.describe(begun))
