import time
from email.utils import parseaddr
from functools import partial
from urllib.parse import urlsplit

from django.conf import settings

from conventions.api.json import encode
from notices.channels import http
from notices.models import PushTarget
from notices.queries.notices import Notice
from notices.services.devices import WEB_PUSH, is_push_service, push_key
from players.models import Account, Delivery
from players.services.outbox import Gone, Parcel

KEPT_SECONDS = 24 * 3600  # by the push service, for a device that is switched off


def pack(delivery: Delivery, account: Account, notice: Notice) -> Parcel | None:
    targets = PushTarget.objects.filter(pk=delivery.facts["target"], provider=WEB_PUSH)
    target = targets.filter(token__account=account).first()
    if target is None or not is_push_service(target.address):
        return None
    drop = targets.filter(digest=target.digest).delete  # unless it has subscribed anew meanwhile
    return Parcel(partial(_send, target, push_key().private, notice), drop)


def _send(target: PushTarget, private_key: str, notice: Notice) -> None:
    from py_vapid import Vapid  # noqa: PLC0415
    from pywebpush import WebPusher  # noqa: PLC0415

    vapid = Vapid.from_raw(private_key.encode())
    vapid.conf["no-strict"] = True  # or it refuses a contact at a host with no dot
    service = urlsplit(target.address)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "sub": _contact(target.site),
        "exp": int(time.time()) + KEPT_SECONDS // 2,
    }
    urgency = "high" if notice.type in ("your_turn", "invited") else "normal"
    with http.session() as session:
        pusher = WebPusher({"endpoint": target.address, "keys": target.keys}, session)
        response = pusher.send(
            encode(notice),
            {**vapid.sign(claims), "Urgency": urgency},
            ttl=KEPT_SECONDS,
            timeout=http.TIMEOUT_SECONDS,
        )
    if response.status_code in (404, 410):
        raise Gone
    http.require_success(response)


def _contact(site: str) -> str:
    if site.startswith("https:"):
        return f"https://{urlsplit(site).hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
