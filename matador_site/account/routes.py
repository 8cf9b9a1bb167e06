from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.rate_limits import RateLimit
from conventions.refusals import Throttled
from leagues.refusals import LastOrganiser
from matador_site.account.deletion import delete_account
from matador_site.account.export import AccountExport, export_account
from players.api.base import PlayerRoute
from players.api.requests import Deletion
from players.refusals import TooManyGuesses, WrongPassword
from players.services.logins import confirm_password

EXPORTS = RateLimit("exports", requests=20, seconds=3600)


class Export(PlayerRoute):
    permission_classes = [IsAuthenticated]

    @operation(
        "exportAccount",
        "Read all that is stored about me",
        answers={200: AccountExport},
        refusals=[Throttled],
    )
    def get(self, request: Request) -> Response:
        EXPORTS.spend(self.account.pk)
        return Response(export_account(self.account))


class Delete(PlayerRoute):
    @operation(
        "deleteAccount",
        "Delete my account, for good",
        body=Deletion,
        answers={204: None},
        refusals=[WrongPassword, TooManyGuesses, LastOrganiser],
    )
    def post(self, request: Request) -> Response:
        """Resigns my online matches in play, and cancels my other unfinished ones."""
        password = self.body(Deletion)["password"]
        confirm_password(request._request, self.account, password, "password")
        delete_account(self.account)
        return Response(status=204)
