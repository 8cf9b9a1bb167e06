from collections.abc import Sequence
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct, structs

from conventions.api.pages import Page
from players import models
from players.queries.players import ranks_of


class Player(Struct):
    id: UUID
    name: str
    username: Annotated[str | None, Meta(description="Null for a player with no account.")]
    rating: int
    provisional: Annotated[bool, Meta(description="True under 10 rated matches.")]
    rank: Annotated[int | None, Meta(description="The place on the default leaderboard.")]
    matches: Annotated[int, Meta(description="Rated, finished matches.")]
    wins: int
    deleted: bool


class Me(Player):
    email: str | None


class Session(Struct):
    player: Player
    token: Annotated[str, Meta(description="Shown once. Send as `Authorization: Bearer TOKEN`.")]


class PlayerPage(Page[Player]):
    pass


def show_players(players: Sequence[models.Player]) -> list[Player]:
    ranks = ranks_of(players)
    return [
        Player(
            id=player.pk,
            name=player.name,
            username=player.account.username if player.has_account else None,
            rating=player.rating,
            provisional=player.provisional,
            rank=ranks.get(player.pk),
            matches=player.matches,
            wins=player.wins,
            deleted=player.deleted,
        )
        for player in players
    ]


def show_player(player: models.Player) -> Player:
    return show_players([player])[0]


def show_me(account: models.Account) -> Me:
    return Me(**structs.asdict(show_player(account.player)), email=account.email or None)
