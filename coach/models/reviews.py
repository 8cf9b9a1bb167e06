from django.db import models

from games.models import Match, Seat


class Urgency(models.IntegerChoices):
    """Who wants a review. The lowest is worked out first."""

    PLAYER = 0
    STRANGER = 1
    BACKGROUND = 2


class Review(models.Model):
    """The verdicts on a finished match. It names no player, and holds no words."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    # The `Verdict` on each choice that has been judged so far, in the order of play.
    verdicts = models.JSONField(default=list)
    # Each seat's chance at the start and after each scored deal. Null until the review is ready.
    between_deals = models.JSONField(null=True)

    # The rest is its place in the queue.
    urgency = models.PositiveSmallIntegerField(choices=Urgency)
    goes = models.PositiveIntegerField(default=0)  # A long match gives way after each of its goes.
    asked_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)  # null once it is ready, or has been given up
    attempts = models.PositiveSmallIntegerField(default=0)  # since the last step that was stored

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="review_due"
            )
        ]

    def __str__(self) -> str:
        return f"Review of {self.match_id}"

    @property
    def topic(self) -> str:
        return f"review:{self.match_id}"

    @property
    def is_ready(self) -> bool:
        return self.between_deals is not None

    @property
    def has_failed(self) -> bool:
        return self.due_at is None and not self.is_ready


class SeatFigures(models.Model):
    """One person's sums from a review, for adding up over many matches.

    It finds its player through the seat, so it follows a merge by itself.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    choices = models.PositiveIntegerField()
    cost = models.FloatField()
    luck = models.FloatField()
    mistakes = models.PositiveIntegerField()
    blunders = models.PositiveIntegerField()
    reasons = models.JSONField()  # of its mistakes and blunders: each code's count and cost
    with_people = models.BooleanField()  # Another person had a seat, so there were no hints.

    def __str__(self) -> str:
        return f"Figures of seat {self.seat_id}"
