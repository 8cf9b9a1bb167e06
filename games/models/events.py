from django.db import models

from games.models.matches import Match


class Event(models.Model):
    """One thing that happened in a match. It holds players' ids, never their names."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    type = models.CharField(max_length=20)
    at = models.DateTimeField()
    public = models.JSONField()
    private = models.JSONField(null=True)  # by seat number: the fields that only it may see

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_event_per_number")
        ]

    def __str__(self) -> str:
        return f"{self.number} {self.type}"
