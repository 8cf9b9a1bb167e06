"""Checking a request for a new match."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.refusals import Invalid
from games.engine.rules import SEATS, HandsDoNotFit, Rules, TeamsNeedFourSeats, agree_rules
from games.engine.tiles import Tile, written
from games.engine.wall import IncompleteWall, require_whole
from games.models import Kind, Seat
from games.refusals import AccountNeeded, CannotBeRated, CreatorNotSeated, InvalidWall, SeatedTwice
from players.models import Player
from players.refusals import UnknownPlayer

MIN_RATED_TARGET = 50
MIN_RATED_HAND = 3


@dataclass(frozen=True)
class SeatOrder:
    """At most one of the three; with none, the seat is open to anyone."""

    player: UUID | None = None
    bot: str | None = None
    name: str | None = None


@dataclass(frozen=True)
class MatchOrder:
    seats: Sequence[SeatOrder]
    kind: str = Kind.ONLINE
    rules: Mapping[str, Any] = field(default_factory=dict)
    rated: bool | None = None
    unlisted: bool = False
    turn_seconds: int | None = None
    walls: Sequence[Sequence[Tile]] = field(default=(), repr=False)


def checked_rules(choices: Mapping[str, Any], seats: int) -> Rules:
    if seats not in SEATS:
        raise Invalid(_("A match has two, three or four seats."), attr="seats")
    try:
        return agree_rules(choices, seats)
    except TeamsNeedFourSeats:
        raise Invalid(_("Partners need a table of four seats."), attr="rules.teams") from None
    except HandsDoNotFit as error:
        message = _("The hands and the reserve do not fit in the set: deal at most %(largest)s.")
        raise Invalid(message, attr="rules.hand_size", largest=error.largest) from None


def check_walls(order: MatchOrder, rules: Rules) -> None:
    for index, wall in enumerate(order.walls):
        try:
            require_whole(wall, rules)
        except IncompleteWall as error:
            raise InvalidWall(
                attr=f"walls.{index}",
                missing=" ".join(written(error.missing)) or _("none"),
                surplus=" ".join(written(error.surplus)) or _("none"),
            ) from None


def checked_seats(order: MatchOrder, creator: Player) -> list[Seat]:
    ids = [seat.player for seat in order.seats if seat.player]
    players = Player.objects.filter(deleted=False).select_related("account").in_bulk(ids)
    seats: list[Seat] = []
    for number, wanted in enumerate(order.seats):
        attr = f"seats.{number}"
        if wanted.bot:
            raise Invalid(_("Computer opponents are not available."), attr=f"{attr}.bot")
        if wanted.name:
            raise Invalid(_("Only a score sheet can have guests."), attr=f"{attr}.name")
        player = players.get(wanted.player)
        if wanted.player and not player:
            raise UnknownPlayer(attr=f"{attr}.player")
        if player and not player.has_account:
            raise AccountNeeded(attr=f"{attr}.player", name=player.name)
        if player and any(seat.player == player for seat in seats):
            raise SeatedTwice(attr=f"{attr}.player", name=player.name)
        seats.append(Seat(number=number, player=player, joined=player == creator))
    if creator.pk not in ids:
        raise CreatorNotSeated
    return seats


def is_rated(order: MatchOrder, rules: Rules) -> bool:
    why_not = _why_not_rated(order, rules)
    if order.rated and why_not:
        raise CannotBeRated(why=why_not)
    return not why_not and order.rated is not False


def _why_not_rated(order: MatchOrder, rules: Rules) -> str | None:
    if order.walls:
        return _("its walls are prepared")
    if rules.target < MIN_RATED_TARGET:
        return _("its target is under %(least)s") % {"least": MIN_RATED_TARGET}
    if rules.hand_size < MIN_RATED_HAND:
        return _("its hands are smaller than %(least)s") % {"least": MIN_RATED_HAND}
    return None
