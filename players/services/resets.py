"""Forgotten passwords.

The request only leaves a note for the worker, so that neither its answer nor its timing nor a
mail server's refusal can show whether an address is known.
"""

import logging
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPResponseException
from urllib.parse import urljoin

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from conventions.rate_limits import RateLimit, client_network
from conventions.refusals import Throttled
from players.models import Account, PasswordResetRequest
from players.refusals import MailNotConfigured

logger = logging.getLogger(__name__)

RESETS = RateLimit("resets", requests=60, seconds=3600)
MAILS = RateLimit("reset-mails", requests=5, seconds=3600)
MAX_ATTEMPTS = 5
RETRY_AFTER = timedelta(minutes=2)


def request_reset(request: HttpRequest, email: str) -> None:
    if not settings.CAN_SEND_MAIL:
        raise MailNotConfigured
    RESETS.spend(client_network(request))
    with suppress(Throttled):  # the mailbox has enough links already
        MAILS.spend(email.casefold())
        PasswordResetRequest.objects.create(
            email=email,
            site=_trusted_site(request),
            language=translation.get_language(),
            due_at=timezone.now(),
        )


def reset_link(account: Account, site: str) -> str:
    who = urlsafe_base64_encode(str(account.pk).encode())
    return urljoin(
        site, reverse("reset_password", args=[who, default_token_generator.make_token(account)])
    )


def send_next_reset() -> bool:
    """For the worker. Says whether there was a request."""
    now = timezone.now()
    due = PasswordResetRequest.objects.filter(due_at__lte=now)
    request = due.order_by("due_at").first()
    if request is None:
        return False
    # Claimed by moving its time on, so that no lock is held while the mail server thinks.
    if due.filter(pk=request.pk).update(due_at=now + RETRY_AFTER, attempts=request.attempts + 1):
        try:
            _send(request)
        except (OSError, ValueError) as error:
            logger.error("Could not send a password reset: %s", _without_addresses(error))
            if request.attempts + 1 < MAX_ATTEMPTS:
                return True
        request.delete()
    return True


def _without_addresses(error: Exception) -> str:
    """The kind of fault and the SMTP codes, since a server's own words may quote a mailbox."""
    codes = [code for code, _words in getattr(error, "recipients", {}).values()]
    codes += [error.smtp_code] if isinstance(error, SMTPResponseException) else []
    return " ".join([type(error).__name__, *map(str, codes)])


def _send(request: PasswordResetRequest) -> None:
    for account in Account.objects.filter(email__iexact=request.email)[:10]:
        with translation.override(request.language):
            text = _(
                "Somebody asked to reset the password of the Matador account %(username)s.\n\n"
                "To choose a new one, open this link within a day:\n\n%(link)s\n\n"
                "If it was not you, do nothing, and the password stays as it is.\n"
            ) % {"username": account.username, "link": reset_link(account, request.site)}
            send_mail(_("Your Matador password"), text, None, [account.email])


def _trusted_site(request: HttpRequest) -> str:
    """An unchecked Host header would let a stranger point the owner's link at their own server."""
    if "*" not in settings.ALLOWED_HOSTS:
        return request.build_absolute_uri("/")
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
