from collections.abc import Iterable
from functools import cache
from uuid import UUID

from django.db.models import Q, QuerySet

from conventions.ids import NO_SUCH_ID
from conventions.prepared import Lookup
from players.models import Block, Player, Relation


def related_to(player_id: UUID, kind: type[Relation]) -> QuerySet[Player]:
    """Those whom the player follows, or has blocked."""
    others = kind._default_manager.filter(player=player_id).values("other")
    return Player.objects.filter(pk__in=others).select_related("account")


def blocked_with(player_id: UUID, others: Iterable[UUID]) -> set[UUID]:
    """Those of the others with whom the player has a block, either way."""
    if not (others := set(others) - {player_id}) or not has_any_block(player_id):
        return set()
    either_way = Q(player=player_id, other__in=others) | Q(other=player_id, player__in=others)
    pairs = Block.objects.filter(either_way).values_list("player", "other")
    return {pk for pair in pairs for pk in pair} - {player_id}


def has_block_with(player_id: UUID, field: str) -> Q:
    """Returns a filter for the rows whose `field` is somebody with whom the player has a block."""
    blocked = Block.objects.filter(player=player_id).values("other")
    blockers = Block.objects.filter(other=player_id).values("player")
    return Q(**{f"{field}__in": blocked}) | Q(**{f"{field}__in": blockers})


def has_any_block(player_id: UUID) -> bool:
    return bool(_any_block().first(player_id.hex))


@cache
def _any_block() -> Lookup:
    """Asked at every invitation and join, and most players have none."""
    theirs = Block.objects.filter(Q(player=NO_SUCH_ID) | Q(other=NO_SUCH_ID))
    return Lookup(theirs.values_list("pk")[:1])
