"""Deleting hints and reviews that nobody needs any longer."""

from uuid import UUID

from django.db.models import Exists, OuterRef

from coach.models import Hint, Review, SeatFigures
from conventions.cleanup import delete_batch
from games.models import Seat, Status


def erase_reviews(player_id: UUID) -> None:
    """Deletes the player's figures and hints, and the reviews that no other player shares."""
    matches = Seat.objects.filter(player=player_id).values("match")
    people = Seat.objects.filter(match=OuterRef("match"), player__deleted=False)
    Review.objects.filter(~Exists(people.exclude(player=player_id)), match__in=matches).delete()
    SeatFigures.objects.filter(seat__player=player_id).delete()
    Hint.objects.filter(match__in=matches).delete()


def delete_old_hints() -> bool:
    return delete_batch(Hint.objects.filter(due_at=None).exclude(match__status=Status.PLAYING))
