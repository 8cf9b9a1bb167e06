from functools import cache

from conventions.prepared import Lookup, stored
from players.models import Account, Player, Token

_IDS = ("id", "account_id", "player_id")


def find_token(secret: str, only_ids: bool = False) -> Token | None:
    """With its account and player. Every request with a token asks this."""
    lookup, columns = _token_lookup(only_ids)
    if (row := lookup.first(Token.digest_of(secret))) is None:
        return None
    values = iter(row)
    player, account, token = [list(zip(names, values, strict=False)) for names in columns]
    return stored(Token, token, account=stored(Account, account, player=stored(Player, player)))


@cache
def _token_lookup(only_ids: bool) -> tuple[Lookup, list[list[str]]]:
    columns = {
        path: [f.attname for f in model._meta.fields if not only_ids or f.attname in _IDS]
        for path, model in [("account__player__", Player), ("account__", Account), ("", Token)]
    }
    paths = (path + name for path, names in columns.items() for name in names)
    return Lookup(Token.objects.filter(digest="?").values_list(*paths)), list(columns.values())
