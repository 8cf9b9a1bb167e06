from urllib.parse import urljoin

from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from notices.queries.notices import Notice
from notices.services.unsubscribing import unsubscribe_link
from players.models import Account, Delivery
from players.services.outbox import Parcel


def pack(delivery: Delivery, account: Account, notice: Notice) -> Parcel | None:
    if not (account.email_verified and notice.type in account.mail):
        return None
    page = urljoin(account.verified_at_site, reverse("play"))
    stop = unsubscribe_link(account)
    with translation.override(account.language):
        footer = _("To get no more of these mails, open this link:")
    lines = notice.text, f"{page}#{notice.match}" if notice.match else page, f"{footer}\n{stop}\n"
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Auto-Submitted": "auto-generated",
    }
    subject = " ".join(notice.text.split())
    return Parcel(
        EmailMessage(subject, "\n\n".join(lines), to=[account.email], headers=headers).send
    )
