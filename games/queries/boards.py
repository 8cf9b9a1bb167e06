"""Leaderboards."""

from conventions.paging import Pager, Slice
from conventions.snapshots import snapshot
from players.models import RANKED, Player
from players.queries import ranks_of


def read_board(limit: int, cursor: str | None) -> Slice[tuple[int, Player]]:
    with snapshot():
        page = Pager(Player.objects.filter(RANKED), ["-rating", "id"]).page(limit, cursor)
        ranks = ranks_of(page.rows)
    return Slice([(ranks[player.pk], player) for player in page.rows], page.next, page.previous)
