import math
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from conventions.api.fields import Body, Boolean, Choice, Id, Integer, Items, Moment, Text
from conventions.api.pages import PageQuery
from conventions.refusals import Invalid, Required
from games.api.waits import MAX_WAIT_SECONDS
from games.bots.levels import LEVELS
from games.engine.rules import ALLOWED, SEATS, TILE_SETS
from games.engine.tiles import Tile, UnreadableTile, whole_set
from games.models import Kind, Status
from games.periods import Period
from games.queries.boards import FIGURES
from games.services.creating import MAX_TURN_SECONDS, MIN_TURN_SECONDS
from players.api.requests import Name

OPTIONAL: dict[str, Any] = {"required": False, "allow_null": True}
MAX_TILES = len(whole_set(max(TILE_SETS)))


class TileField(Text):
    default_error_messages = {
        "unreadable_tile": _("Write a tile as its two halves, each from 0 to 12: 3-5.")
    }

    def run_validation(self, data: Any = serializers.empty) -> Tile | None:
        text = super().run_validation(data)
        try:
            return None if text is None else Tile.read(text)
        except UnreadableTile:
            self.fail("unreadable_tile")


class RulesChoice(Body):
    """A preset (`standard` if left out), and any options that override it."""

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        fields: dict[str, serializers.Field[Any, Any, Any, Any]] = {}
        for option, allowed in ALLOWED.items():
            if isinstance(allowed, range):
                fields[option] = Integer(allowed[0], allowed[-1], required=False)
            elif isinstance(allowed[0], bool):
                fields[option] = Boolean(required=False)
            else:
                fields[option] = Choice(allowed, required=False)
        return fields


class NewSeat(Body):
    """At most one field. `{}` is a seat that anyone may take."""

    player = Id(**OPTIONAL)
    bot = Choice(list(LEVELS), **OPTIONAL)
    name = Name(help_text="A guest, on a sheet.", **OPTIONAL)

    def validate(self, seat: dict[str, Any]) -> dict[str, Any]:
        if sum(value is not None for value in seat.values()) > 1:
            raise serializers.ValidationError(_("Give only one of `player`, `bot` and `name`."))
        return seat


class NewMatch(Body):
    kind = Choice(Kind.values, required=False)
    seats = Items(child=NewSeat(), min_length=SEATS[0], max_length=SEATS[-1])
    rules = RulesChoice(**OPTIONAL)
    rated = Boolean(help_text="True where it can be, if left out.", **OPTIONAL)
    unlisted = Boolean(required=False, help_text="Other people get its id from no list.")
    turn_seconds = Integer(
        MIN_TURN_SECONDS, MAX_TURN_SECONDS, help_text="14 days, if left out.", **OPTIONAL
    )
    walls = Items(
        child=Items(child=TileField(), max_length=MAX_TILES),
        max_length=20,
        help_text="Whole walls for the first deals, so that a client's tests are repeatable.",
        **OPTIONAL,
    )
    played_at = Moment(help_text="Sheets: when it was played; becomes `finished_at`.", **OPTIONAL)
    club = Text(help_text="Sheets: the slug of a club that I organise.", **OPTIONAL)


class NewMove(Body):
    """`end` and `exposes` may be left out when only one legal move matches the rest."""

    version = Integer(help_text="The version of the match that the move answers.")
    action = Choice(["play", "draw"])
    tile = TileField(help_text="Needed to play. `1-3`, `3-1`, `3:1` or `3|1`.", **OPTIONAL)
    end = Choice(["left", "right"], **OPTIONAL)
    exposes = Integer(0, max(TILE_SETS), help_text="The half to leave open.", **OPTIONAL)

    def validate(self, move: dict[str, Any]) -> dict[str, Any]:
        given = [name for name in ("tile", "end", "exposes") if move.get(name) is not None]
        if move["action"] == "play" and "tile" not in given:
            raise Required(_("Say which tile to play."), attr="tile")
        if move["action"] == "draw" and given:
            raise Invalid(_("A draw has only `version` and `action`."), attr=given[0])
        return move


class MatchSearch(PageQuery):
    player = Id(default=None, help_text="Only matches in which this player has a seat.")
    status = Choice(Status.values, default=None)
    kind = Choice(Kind.values, default=None)
    open = serializers.BooleanField(default=None, help_text="Whether a seat is free.")


class WaitQuery(serializers.Serializer[Any]):
    wait = serializers.FloatField(
        min_value=0, default=0, help_text=f"Seconds to wait for news; cut to {MAX_WAIT_SECONDS}."
    )

    def validate_wait(self, seconds: float) -> float:
        if math.isnan(seconds):
            raise serializers.ValidationError(_("Expected a number of seconds."))
        return min(seconds, MAX_WAIT_SECONDS)


class AgendaQuery(WaitQuery):
    tag = serializers.CharField(default=None, help_text="With `wait`: the `tag` that I have.")


class EventsQuery(WaitQuery):
    ticket = serializers.CharField(default=None, help_text="In place of the token.")
    after = serializers.IntegerField(min_value=0, default=0, help_text="The last event I have.")


class BoardQuery(PageQuery):
    by = Choice(list(FIGURES), default="rating")
    period = serializers.CharField(
        default=None, help_text="`2027`, `2027-01` or the ISO week `2026-W53`."
    )
    min_matches = serializers.IntegerField(
        min_value=0, max_value=10**9, default=None, help_text="1; 5 for `win_rate`."
    )
    club = serializers.CharField(
        default=None, help_text="Only its members, with all their matches."
    )
    around = Id(default=None, help_text="A player, to be shown in the middle of the page.")

    def validate_period(self, text: str | None) -> Period | None:
        try:
            return Period.read(text) if text else None
        except ValueError:
            message = _(
                "Expected a year, a month or an ISO week that exists: 2027, 2027-01, 2026-W53."
            )
            raise serializers.ValidationError(message) from None
