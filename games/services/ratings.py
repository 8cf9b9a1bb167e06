"""Keeping ratings equal to a replay of the rated matches."""

from collections.abc import Collection
from datetime import datetime
from uuid import UUID

from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce

from games.models import RatingChange, RatingState
from games.queries.replay import careers, rated_matches, replay
from games.rating import Career
from players.models import RANKED, Player, RatingTally


def lock_ratings() -> RatingState:
    """Taken last: after the lock of any match that the transaction will change."""
    return RatingState.objects.select_for_update().get_or_create(pk=1)[0]


def rate_since(moment: datetime) -> None:
    """Rates the matches that finished from `moment` on, afresh. Needs `lock_ratings`."""
    outdated = RatingChange.objects.filter(finished_at__gte=moment)
    touched = set(outdated.values_list("player_id", flat=True))
    outdated.delete()
    results = rated_matches(since=moment)
    players = {seat.player for result in results for seat in result.seats}
    RatingChange.objects.bulk_create(replay(results, careers(RatingChange.objects.all(), players)))
    _publish(touched | players)


def _publish(player_ids: Collection[UUID]) -> None:
    players = Player.objects.filter(pk__in=player_ids)
    ratings = set(players.values_list("rating", flat=True))
    latest = RatingChange.objects.filter(player=OuterRef("pk")).order_by(
        "-finished_at", "-finish_order"
    )
    players.update(
        **{
            figure: Coalesce(Subquery(latest.values(figure)[:1]), getattr(Career(), figure))
            for figure in ("rating", "matches", "wins", "points")
        }
    )
    ratings.update(players.values_list("rating", flat=True))
    RatingTally.objects.filter(rating__in=ratings).delete()
    counts = (
        Player.objects.filter(RANKED, rating__in=ratings)
        .values("rating")
        .annotate(players=Count("*"))
    )
    RatingTally.objects.bulk_create(RatingTally(**count) for count in counts)
