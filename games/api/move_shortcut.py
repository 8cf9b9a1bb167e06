"""An ordinary move, by a device that has moved before, in one statement and without DRF.

The shortcut can only accept. The write checks the token, and whatever it does not store goes to
the route itself, which alone can refuse a move. Only a fault of the database is answered here.
"""

from collections import OrderedDict
from typing import Any, Literal, NamedTuple
from uuid import UUID

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from msgspec import DecodeError, Struct, json
from rest_framework.request import Request

from conventions.api.errors import as_refusal, refusal_response
from conventions.lanes import ARRIVED
from conventions.rate_limits import WRITES
from conventions.refusals import Refusal
from games.api.base import MatchRoute, view_of
from games.engine.moves import DRAW, Draw, End, Offer
from games.engine.tiles import Tile
from games.services.moves import make_remembered_move
from games.store import Login
from players.models import Token

DEVICES_REMEMBERED = 5000
LONGEST_BODY = 999


class _PlainMove(Struct, forbid_unknown_fields=True):
    """The usual body. `NewMove` accepts all of these and more, at several times the cost."""

    version: int
    action: Literal["play", "draw"]
    tile: str | None = None
    end: End | None = None
    exposes: int | None = None

    def as_request(self) -> Offer | Draw:
        if self.action == "draw" and (self.tile, self.end, self.exposes) == (None, None, None):
            return DRAW
        if self.action == "play" and self.tile:
            return Offer(Tile.read(self.tile), self.end, self.exposes)
        raise ValueError


_read_body = json.Decoder(_PlainMove).decode


class _Device(NamedTuple):
    account_id: int
    login: Login


_devices: OrderedDict[str, _Device] = OrderedDict()  # by a digest of the Authorization header


def move_in(body: dict[str, Any]) -> Offer | Draw:
    if body["action"] == "draw":
        return DRAW
    return Offer(body["tile"], body.get("end"), body.get("exposes"))


class ShortcutRoute(MatchRoute):
    _is_counted = False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        key = _key(request)
        if (device := _devices.get(key)) and _is_short_json(request):
            try:
                if answer := self._try(request, kwargs["match_id"], device):
                    return answer
            except Exception as error:
                # Not left to the route, which would wait for the database as long again.
                if refusal := as_refusal(error):
                    return refusal_response(refusal)
                raise
            _devices.pop(key, None)  # until the route has found its token good again
        return super().dispatch(request, *args, **kwargs)

    def check_throttles(self, request: Request) -> None:
        if not self._is_counted:
            super().check_throttles(request)

    def remember_device(self) -> None:
        account = self.account
        _devices[_key(self.request)] = _Device(account.pk, Login(self.token.pk, account.player_id))
        if len(_devices) > DEVICES_REMEMBERED:
            _devices.popitem(last=False)

    def _try(self, request: HttpRequest, match_id: UUID, device: _Device) -> HttpResponse | None:
        try:
            body = _read_body(request.body)
            move = body.as_request()
            WRITES.spend(device.account_id)
        except (DecodeError, ValueError, Refusal):
            return None
        self._is_counted = True
        arrived = request.META.get(ARRIVED)
        record = make_remembered_move(match_id, device.login, body.version, move, arrived)
        if record is None:
            return None
        answer = view_of(record, device.login.player_id)
        answer["Allow"] = "POST, OPTIONS"
        return answer


def _key(request: HttpRequest | Request) -> str:
    return Token.digest_of(request.META.get("HTTP_AUTHORIZATION", ""))


def _is_short_json(request: HttpRequest) -> bool:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    is_json = request.method == "POST" and request.content_type == "application/json"
    return is_json and length.isdecimal() and int(length) <= LONGEST_BODY
