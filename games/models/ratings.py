from django.db import models

from games.models.matches import Match
from players.models import Player


class RatingState(models.Model):
    """A single row. Whoever changes a rating holds its lock."""

    finishes = models.PositiveBigIntegerField(default=0)  # the last `Match.finish_order`

    def __str__(self) -> str:
        return "Rating state"


class RatingChange(models.Model):
    """What one rated match did for one player, and their figures after it."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")
    finished_at = models.DateTimeField()
    finish_order = models.PositiveBigIntegerField()

    side = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField()
    won = models.PositiveSmallIntegerField()  # 0 or 1, so that it can be added up
    total = models.PositiveIntegerField()
    rating_before = models.IntegerField()

    rating = models.IntegerField()
    mu = models.FloatField()
    sigma = models.FloatField()
    matches = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    points = models.PositiveIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["player", "finished_at", "finish_order"], name="change_by_player"),
            models.Index(fields=["finished_at", "finish_order"], name="change_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.rating_before} → {self.rating}"
