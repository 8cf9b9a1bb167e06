from django.db import models

from games.models.matches import Match
from players.models import Player

MAX_REASON_LENGTH = 500


class Event(models.Model):
    """One thing that happened in a match. It holds players' ids, never their names."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=20)
    at = models.DateTimeField()
    public = models.JSONField()
    private = models.JSONField(null=True)  # by seat number: the fields that only it may see
    # For what a person wrote or called off, as opposed to played.
    by = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True, db_index=False)
    why = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["by"], condition=models.Q(by__isnull=False), name="event_by_writer"
            )
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_event_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.type}"
