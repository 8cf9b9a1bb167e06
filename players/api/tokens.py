from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.lanes import Lane, served_in
from players.api import requests, shapes
from players.api.base import PlayerRoute
from players.refusals import MailNotConfigured, TooManyGuesses, WrongLogin
from players.services import logins
from players.services.resets import request_reset


@served_in(Lane.GENERAL, writes=Lane.PASSWORDS)
class Tokens(PlayerRoute):
    permission_classes = [AllowAny]

    @operation(
        "logIn",
        "Log in: get a token for this device",
        body=requests.Login,
        answers={201: shapes.Session},
        refusals=[WrongLogin, TooManyGuesses],
        examples={"Anna": {"username": "anna", "password": "seven-of-matadors"}},
    )
    def post(self, request: Request) -> Response:
        account = logins.log_in(request._request, **self.body(requests.Login))
        session = shapes.Session(shapes.show_player(account.player), logins.issue_token(account))
        return Response(session, status=201)


class CurrentToken(PlayerRoute):
    @operation("logOut", "Log out: revoke the token sent", answers={204: None})
    def delete(self, request: Request) -> Response:
        self.body()
        logins.revoke_token(self.token)
        return Response(status=204)


class PasswordResets(PlayerRoute):
    permission_classes = [AllowAny]

    @operation(
        "requestPasswordReset",
        "Mail a link for choosing a new password",
        body=requests.ForgottenPassword,
        answers={204: None},
        refusals=[MailNotConfigured],
        once=True,
    )
    def post(self, request: Request) -> Response:
        """The answer is the same whether or not an account has the address."""
        request_reset(request._request, **self.body(requests.ForgottenPassword))
        return Response(status=204)
