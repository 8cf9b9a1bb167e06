"""A fixture that its players play in an app."""

from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from games import store
from games.record import MatchRecord
from games.refusals import LeagueMatch, NotSeated
from games.services.managed import create_managed
from games.services.orders import MatchOrder, SeatOrder
from leagues.models import Fixture
from leagues.queries.seasons import Season, get_fixture
from leagues.refusals import FixtureSettled
from leagues.services.desk import locked, require_open
from leagues.services.leagues import is_rated
from players.models import Account


def open_match(
    fixture_id: UUID, account: Account, kind: str, turn_seconds: int | None = None
) -> tuple[MatchRecord, bool]:
    """The fixture's match, and whether it is new."""
    with locked(get_fixture(fixture_id).league) as season:
        fixture = get_fixture(fixture_id)
        if account.player_id not in season.player_ids(fixture.entries):
            raise NotSeated(_("You do not play in this fixture."))
        require_open(season)
        if fixture.match and not fixture.made_its_match:
            return store.load(fixture.match), False
        if fixture.is_settled:
            raise FixtureSettled
        if season.league.runs_itself and fixture.outcome == "pending":
            raise LeagueMatch(_("This league makes its own matches, as each round starts."))
        record = create_managed(
            account.player, order_for(season, fixture.entries, kind=kind, turn_seconds=turn_seconds)
        )
        Fixture.objects.filter(pk=fixture_id).update(match=record.match)
    return record, True


def order_for(
    season: Season,
    entries: Sequence[UUID],
    lineups: Mapping[UUID, Sequence[UUID]] | None = None,
    **fields: Any,
) -> MatchOrder:
    """`lineups` are the players of any entry whose own are not to be seated."""
    league = season.league
    sides = [(lineups or {}).get(entry) or season.player_ids([entry]) for entry in entries]
    return MatchOrder(
        seats=[SeatOrder(player) for row in zip(*sides, strict=True) for player in row],
        rules=league.rules,
        rated=is_rated(league),
        club=league.club_id,
        managed=True,
        needs_winner=league.system.needs_winner,
        **fields,
    )
