from collections.abc import Iterable
from functools import cache
from uuid import UUID

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from conventions.prepared import Lookup, stored
from conventions.refusals import NotFound
from players.models import Account, Club, Membership, Player, RatingTally, Token
from players.names import search_form

_IDS = ("id", "account_id", "player_id")


def current_id(player_id: UUID) -> UUID:
    """The id itself, unless its player was merged into another."""
    return (
        Player.objects.filter(pk=player_id).values_list("merged_into", flat=True).first()
        or player_id
    )


def get_player(player_id: UUID) -> Player:
    try:
        return Player.objects.select_related("account").get(pk=current_id(player_id))
    except Player.DoesNotExist:
        raise NotFound(_("There is no player with this id.")) from None


def name_matches(search: str, path: str = "") -> Q:
    """Every word is part of the name or the username of the player at `path`."""
    words = search_form(search).split()[:10]
    return Q(*(Q(**{f"{path}search_text__contains": word[:240]}) for word in words))


def search_players(search: str) -> QuerySet[Player]:
    return Player.objects.filter(name_matches(search), deleted=False).select_related("account")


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


def ranks_of(players: Iterable[Player]) -> dict[UUID, int]:
    """Places on the default leaderboard, for those who are on it."""
    ranked = [player for player in players if player.matches and not player.deleted]
    if not ranked:
        return {}
    lowest = min(player.rating for player in ranked)
    tallies = dict(RatingTally.objects.filter(rating__gt=lowest).values_list("rating", "players"))
    rank_at, above = {}, 0
    for rating in sorted({*tallies, *(player.rating for player in ranked)}, reverse=True):
        rank_at[rating] = above + 1
        above += tallies.get(rating, 0)
    return {player.pk: rank_at[player.rating] for player in ranked}


def get_club(slug: str) -> Club:
    try:
        return Club.objects.get(pk=slug)
    except Club.DoesNotExist:
        raise NotFound(_("There is no club with this short name.")) from None


def members_of(club: Club) -> QuerySet[Membership]:
    return club.memberships.select_related("player__account").order_by("number")


def get_member(club: Club, player_id: UUID) -> Membership:
    try:
        return members_of(club).get(player=current_id(player_id))
    except Membership.DoesNotExist:
        raise NotFound(_("This club has no such member.")) from None


def clubs_of(player_id: UUID) -> QuerySet[Club]:
    """Those that the player belongs to or organises."""
    belongs = Q(pk__in=Membership.objects.filter(player=player_id).values("club"))
    return Club.objects.filter(belongs | Q(pk__in=Club.objects.filter(organisers=player_id)))
