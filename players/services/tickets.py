"""A stand-in for a token in one address, for clients that cannot send a header.

Signed with the token's own digest, so that it needs no row and dies with the token.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.core import signing
from django.utils import timezone

from players.models import Token
from players.refusals import WrongTicket

LIFETIME = timedelta(hours=1)


def issue_ticket(token: Token, scope: object) -> tuple[str, datetime]:
    expires_at = timezone.now().replace(microsecond=0) + LIFETIME
    return _signer(token, scope).sign(str(token.pk)), expires_at


def redeem_ticket(ticket: str, scope: object) -> Token:
    number = ticket.partition(".")[0]
    if number.isascii() and number.isdigit() and len(number) < 19:
        for token in Token.objects.select_related("account__player").filter(pk=number):
            with suppress(signing.BadSignature):
                _signer(token, scope).unsign(ticket, max_age=LIFETIME)
                return token
    raise WrongTicket


def _signer(token: Token, scope: object) -> signing.TimestampSigner:
    return signing.TimestampSigner(key=token.digest, salt=f"ticket:{scope}", sep=".")
