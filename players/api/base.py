from typing import cast

from conventions.api.views import Route
from players.models import Account, Player, Token


class PlayerRoute(Route):
    """A route that knows who is asking. Unless it says otherwise, only writing needs a token."""

    @property
    def account(self) -> Account:
        return cast(Account, self.request.user)

    @property
    def token(self) -> Token:
        return cast(Token, self.request.auth)

    @property
    def viewer(self) -> Player | None:
        return self.account.player if self.request.auth else None
