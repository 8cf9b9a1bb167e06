from collections.abc import Collection
from uuid import UUID

from axes.models import AccessAttempt
from django.db import transaction

from conventions.wakeups import logout_topic, wake
from players.models import Account, PasswordResetRequest, Player
from players.refusals import WrongToken
from players.services.names import rename

DELETED_NAME = "Deleted player"


def lock_account(account: Account) -> Account:
    """Makes one account's requests take turns. Taken before any match's lock."""
    try:
        return Account.objects.select_for_update(no_key=True).get(pk=account.pk)
    except Account.DoesNotExist:
        raise WrongToken from None


@transaction.atomic
def update_profile(account: Account, *, name: str | None = None, email: str | None = None) -> None:
    """None leaves a value as it is; an empty `email` removes the address."""
    lock_account(account)
    if name is not None:
        rename(account.player, name)
    if email is not None:
        account.email = email
        account.save(update_fields=["email"])


def erase_account(account: Account) -> None:
    """Leaves a nameless player, so that opponents keep their results."""
    AccessAttempt.objects.filter(username=account.username_key).delete()
    PasswordResetRequest.objects.filter(email__iexact=account.email).delete()
    Player.objects.filter(pk=account.player_id).update(
        name=DELETED_NAME, search_text="", deleted=True
    )
    account.delete()
    wake(logout_topic(account.player_id))


def lock_accounts_of(player_ids: Collection[UUID]) -> None:
    """Keeps them from being deleted meanwhile."""
    accounts = Account.objects.select_for_update(no_key=True).filter(player__in=player_ids)
    list(accounts.order_by("pk").values_list("pk"))
