from django.db import models

from games.models import Match


class Hint(models.Model):
    """Advice on one position of a match in play. It is deleted once the match is over."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    version = models.PositiveIntegerField()  # the match's, in that position
    turn = models.PositiveIntegerField()  # the version at which the turn began, before any draw
    verdict = models.JSONField(null=True)  # a `Verdict`, once it has been worked out
    due_at = models.DateTimeField(null=True)  # null once it is ready, or has been given up
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "version"], name="one_hint_per_version")
        ]
        indexes = [
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="hint_due"
            )
        ]

    def __str__(self) -> str:
        return f"Hint at version {self.version}"

    @property
    def topic(self) -> str:
        return f"hint:{self.match_id}:{self.version}"
