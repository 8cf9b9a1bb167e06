from collections.abc import Callable
from functools import partial

from notices import models
from notices.channels import mail, webhook, webpush
from notices.queries.notices import Notice, in_words
from players.models import Account, Delivery
from players.services.outbox import Channels, Parcel

Pack = Callable[[Delivery, Account, Notice], Parcel | None]
IsOvertaken = Callable[[models.Notice], bool]

_PACKS: dict[str, Pack] = {"webpush": webpush.pack, "webhook": webhook.pack, "mail": mail.pack}


def notice_channels(is_overtaken: IsOvertaken) -> Channels:
    """Only the app that caused a notice can tell whether it still holds."""
    return {name: partial(_pack, pack, is_overtaken) for name, pack in _PACKS.items()}


def _pack(pack: Pack, is_overtaken: IsOvertaken, delivery: Delivery) -> Parcel | None:
    notice = models.Notice.objects.filter(pk=delivery.facts["notice"]).first()
    account = Account.objects.filter(player=notice.player_id).first() if notice else None
    if notice is None or account is None or is_overtaken(notice):
        return None
    return pack(delivery, account, in_words([notice], account.language)[0])
