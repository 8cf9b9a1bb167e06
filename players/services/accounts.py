from django.db import transaction

from players.models import Account
from players.refusals import WrongToken
from players.services.names import rename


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
