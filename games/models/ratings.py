"""The ledger of ratings.

A long replay writes the next *edition* of the ledger's tail beside the published one, in small
steps. Publishing it then changes one number, not a row for every match.
"""

from django.db import models

from games.models.matches import Match
from players.models import Player


class RatingState(models.Model):
    """A single row. Whoever changes a rating holds its lock."""

    finishes = models.PositiveBigIntegerField(default=0)  # the last `Match.finish_order`
    edition = models.PositiveIntegerField(default=0)
    # Earlier editions' rows from here on are replaced, and wait to be swept away.
    superseded_from = models.DateTimeField(null=True)

    # Results from here on have changed, and the next edition is being drafted.
    dirty_from = models.DateTimeField(null=True)
    # The draft is right up to this time and finishing order.
    drafted_to = models.DateTimeField(null=True)
    drafted_order = models.PositiveBigIntegerField(default=0)
    # The draft's rows from here on were overtaken by another correction.
    spoiled_from = models.DateTimeField(null=True)
    setbacks = models.PositiveBigIntegerField(default=0)  # how often that has happened

    def __str__(self) -> str:
        return f"Edition {self.edition}"

    @property
    def has_work(self) -> bool:
        return bool(self.dirty_from or self.superseded_from)

    @property
    def draft_position(self) -> object:
        """While this stays the same, so does the draft."""
        return self.edition, self.setbacks, self.drafted_to, self.drafted_order

    def published(self) -> "models.QuerySet[RatingChange]":
        changes = RatingChange.objects.filter(edition__lte=self.edition)
        if self.superseded_from:
            return changes.exclude(edition__lt=self.edition, finished_at__gte=self.superseded_from)
        return changes

    def drafted(self) -> "models.QuerySet[RatingChange]":
        kept = models.Q(finished_at__lt=self.dirty_from)
        return RatingChange.objects.filter(
            kept | models.Q(edition=self.edition + 1), finished_at__lte=self.drafted_to
        )


class RatingChange(models.Model):
    """What one rated match did for one player, and their figures after it."""

    edition = models.PositiveIntegerField(default=0)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.PROTECT, related_name="+", db_index=False)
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
