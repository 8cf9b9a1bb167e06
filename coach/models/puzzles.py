from django.db import models
from django.utils import timezone

from players.models import Account


class Puzzle(models.Model):
    """The problem that this site set on one day."""

    day = models.DateField(primary_key=True)
    problem = models.JSONField()

    def __str__(self) -> str:
        return self.day.isoformat()


class PuzzleAnswer(models.Model):
    """It belongs to the account, so it is deleted with that, and a merge leaves it in place."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="+")
    move = models.CharField(max_length=16)
    correct = models.BooleanField()
    late = models.BooleanField()  # too late to count towards a streak
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "puzzle"], name="one_answer_to_a_puzzle")
        ]

    def __str__(self) -> str:
        return f"{self.puzzle_id}: {self.move}"
