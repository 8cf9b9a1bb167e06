from django.utils.translation import gettext as _
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.api.pages import Page, PageQuery
from conventions.lanes import Lane, served_in
from conventions.paging import Pager
from conventions.refusals import NotFound
from players.api import requests, shapes
from players.api.base import PlayerRoute
from players.refusals import MailNotConfigured, TooManyGuesses, WrongLogin
from players.services import logins
from players.services.resets import request_reset


@served_in(Lane.GENERAL, writes=Lane.PASSWORDS)
class Tokens(PlayerRoute):
    permission_classes = [AllowAny]
    reading_needs_token = True

    @operation(
        "listDevices",
        "List the devices that are logged in as me",
        query=PageQuery,
        answers={200: Page[shapes.Device]},
    )
    def get(self, request: Request) -> Response:
        page = Pager(self.account.tokens.all(), ["id"]).page(**self.query(PageQuery))
        devices = (shapes.Device(str(t.pk), t.created_at, t == self.token) for t in page.rows)
        return Response(Page.of(request, page, devices))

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


class OneToken(PlayerRoute):
    open_to_suspended = True

    @operation("logOutDevice", "Log out one of my devices", answers={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        self.body()
        is_id = token_id.isdecimal() and len(token_id) < 19
        token = self.account.tokens.filter(pk=token_id).first() if is_id else None
        if token is None:
            raise NotFound(_("You have no device with this id."))
        logins.revoke_token(token)
        return Response(status=204)


class CurrentToken(PlayerRoute):
    open_to_suspended = True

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
        """Only a verified address gets one. The answer is the same for any address."""
        request_reset(request._request, **self.body(requests.ForgottenPassword))
        return Response(status=204)
