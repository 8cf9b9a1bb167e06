from contextlib import suppress

from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.api.repeats import IDEMPOTENCY_KEY, repeatable
from conventions.lanes import Lane, served_in
from players.api import requests, shapes
from players.api.base import PlayerRoute
from players.refusals import TooManyGuesses, WeakPassword, WrongPassword
from players.services.accounts import update_profile
from players.services.logins import confirm_password
from players.services.passwords import set_password


class Me(PlayerRoute):
    permission_classes = [IsAuthenticated]

    @operation("getMe", "Read my player and e-mail address", answers={200: shapes.Me})
    def get(self, request: Request) -> Response:
        return Response(shapes.show_me(self.account))

    @operation(
        "updateMe",
        "Change my name or e-mail address",
        body=requests.ProfileChange,
        answers={200: shapes.Me},
        examples={"A new name": {"name": "Анна Королёва"}},
    )
    def patch(self, request: Request) -> Response:
        update_profile(self.account, **self.body(requests.ProfileChange))
        return Response(shapes.show_me(self.account))


@served_in(Lane.GENERAL, writes=Lane.PASSWORDS)
class MyPassword(PlayerRoute):
    @operation(
        "changePassword",
        "Change my password, and revoke my other tokens",
        body=requests.PasswordChange,
        headers=[IDEMPOTENCY_KEY],
        answers={204: None},
        refusals=[WrongPassword, WeakPassword, TooManyGuesses],
        examples={"Anna": {"old_password": "seven-of-matadors", "new_password": "blank-to-blank"}},
    )
    def post(self, request: Request) -> Response:
        body = self.body(requests.PasswordChange)
        sent = repeatable(request, None)
        if sent.earlier_answer():
            with suppress(WrongPassword):  # then it is another change, under the same key
                confirm_password(request._request, self.account, body["new_password"], "")
                return Response(status=204)
        confirm_password(request._request, self.account, body["old_password"], "old_password")
        set_password(self.account, body["new_password"], keep=self.token)
        sent.remember()
        return Response(status=204)
