from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from conventions.snapshots import snapshot
from games.queries.matches import NEWEST_FIRST, find_matches
from games.queries.records import frequent_opponents, history_of
from games.queries.replay import LATEST_FIRST
from players.queries.players import get_player, ranks_of

CHARTED = 200
WIDTH, HEIGHT = 600, 160


@require_safe
def player(request: HttpRequest, player_id: UUID) -> HttpResponse:
    with snapshot():
        found = get_player(player_id)
        changes = list(history_of(found, None).order_by(*LATEST_FIRST)[:CHARTED])[::-1]
        context = {
            "player": found,
            "rank": ranks_of([found]).get(found.pk),
            "chart": _chart(changes) if changes else None,
            "matches": list(
                find_matches(None, player=found.pk)
                .select_related("club")
                .order_by(*NEWEST_FIRST)[:15]
            ),
            "opponents": frequent_opponents(found, limit=8),
        }
    return render(request, "pages/player.html", context)


def _chart(changes: Sequence[Any]) -> dict[str, Any]:
    ratings = [changes[0].rating_before, *(change.rating for change in changes)]
    low, high = min(ratings) // 10 * 10, max(ratings) // 10 * 10 + 10
    points = (
        f"{WIDTH * index / len(changes):.1f},{HEIGHT * (high - rating) / (high - low):.1f}"
        for index, rating in enumerate(ratings)
    )
    return {
        "points": " ".join(points),
        "low": low,
        "high": high,
        "first": changes[0],
        "last": changes[-1],
    }
