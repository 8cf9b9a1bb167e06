from django.db import transaction

from games.models import IdempotencyKey
from games.services.clocks import keep_time
from games.services.ratings import lock_ratings, recount
from games.services.seating import leave_every_table
from leagues.services.clubs import leave_every_club
from players.models import Account, Player
from players.services.accounts import erase_account, lock_account


def delete_account(account: Account) -> None:
    keep_time()  # so that no clock is judged before any downtime is back on it
    _delete(account)


@transaction.atomic
def _delete(account: Account) -> None:
    account = lock_account(account)
    player = account.player
    leave_every_club(player)
    leave_every_table(player)
    IdempotencyKey.objects.filter(player=player).delete()
    lock_ratings()
    erase_account(account)
    recount([Player.objects.get(pk=player.pk).rating])
