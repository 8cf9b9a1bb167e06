"""Making, dating and undoing rounds."""

import datetime
from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.dates import require_sensible
from leagues.models import Fixture, Round
from leagues.queries.attendance import away_in
from leagues.queries.fixtures import FixtureState
from leagues.queries.next_steps import blocking_fixtures as blocking_fixtures  # released here
from leagues.queries.seasons import Season
from leagues.refusals import FixturesUnsettled, RoundBegun, WrongRoundNumber
from leagues.services.desk import note, organising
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
    with organising(league_id, account) as season:
        if 1 <= number <= len(season.rounds):
            return False
        if number != len(season.rounds) + 1:
            raise WrongRoundNumber(next=len(season.rounds) + 1)
        require_sensible(date, "date")
        require_room_for_round(number)
        if not season.rounds:
            require_room_for_entries(season.league, len(season.active))
        if waiting := blocking_fixtures(season):
            raise FixturesUnsettled(fixtures=season.describe(waiting))
        add_fixtures(season, pair_next(season, excused, absent, fixtures))
        Round.objects.filter(pk=season.round(number).pk).update(
            date=date, absent=[str(entry) for entry in absent]
        )
        action = "paired" if fixtures is None else "paired_by_hand"
        note(season.league, account, action, season.player_ids([*absent, *excused]), round=number)
    return True


def set_date(league_id: UUID, account: Account, number: int, date: datetime.date | None) -> None:
    with organising(league_id, account) as season:
        round = season.round(number)
        if round.date != date:
            require_sensible(date, "date")
            changed = {"date": [day and day.isoformat() for day in (round.date, date)]}
            round.date = date
            round.save()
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
