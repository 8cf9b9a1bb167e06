"""Making, dating and undoing rounds."""

import datetime
from collections.abc import Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from leagues.models import Fixture, Round
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season
from leagues.refusals import FixturesUnsettled, RoundBegun, WrongRoundNumber
from leagues.services.desk import note, organising
from leagues.services.fixtures import add_fixtures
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
        if waiting := blocking_fixtures(season):
            raise FixturesUnsettled(fixtures=season.describe(waiting))
        add_fixtures(season, pair_next(season, excused, absent, fixtures))
        Round.objects.filter(pk=season.round(number).pk).update(date=date)
        note(
            season.league, account, "paired" if fixtures is None else "paired_by_hand", round=number
        )
    return True


def blocking_fixtures(season: Season) -> list[FixtureState]:
    """Those whose results the next pairing needs. Tables and round robins need none."""
    blocking = {"swiss": ["pending"], "knockout": ["pending", "postponed"]}.get(
        season.league.format, []
    )
    return [fixture for fixture in season.fixtures if fixture.outcome in blocking]


def set_date(league_id: UUID, account: Account, number: int, date: datetime.date | None) -> None:
    with organising(league_id, account) as season:
        round = season.round(number)
        if round.date != date:
            round.date = date
            round.save()
            note(season.league, account, "dated", round=number, date=str(date or "—"))


def undo_round(league_id: UUID, account: Account, number: int, reason: str = "") -> None:
    with organising(league_id, account) as season:
        season.round(number)
        first = 1 if season.league.format == "round_robin" else len(season.rounds)
        if number < first:
            raise WrongRoundNumber(_("Only the last round, %(last)s, can be undone."), last=first)
        if begun := [f for f in season.fixtures if f.round >= first and season.has_begun(f)]:
            message = _("First clear the result, or void the match, of: %(fixtures)s.")
            raise RoundBegun(message, fixtures=season.describe(begun))
        rounds = season.league.rounds.filter(number__gte=first)
        Fixture.objects.filter(round__in=rounds).delete()
        rounds.delete()
        note(season.league, account, "undone", why=reason, round=first)
