from collections.abc import Iterable
from uuid import UUID

from django.db.models import Q, QuerySet

from players.models import Block, Player, Relation


def related_to(player_id: UUID, kind: type[Relation]) -> QuerySet[Player]:
    """Those whom the player follows, or has blocked."""
    others = kind._default_manager.filter(player=player_id).values("other")
    return Player.objects.filter(pk__in=others).select_related("account")


def kept_apart_from(player_id: UUID, others: Iterable[UUID]) -> set[UUID]:
    """Those of the others with whom the player has a block, either way."""
    if not (others := set(others) - {player_id}):
        return set()
    either_way = Q(player=player_id, other__in=others) | Q(other=player_id, player__in=others)
    pairs = Block.objects.filter(either_way).values_list("player", "other")
    return {pk for pair in pairs for pk in pair} - {player_id}
