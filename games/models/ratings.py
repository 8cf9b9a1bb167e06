"""The ledger of ratings.

A long replay writes the next *edition* of the ledger's tail beside the published one, in small
steps. Publishing it then changes one number, not a row for every match.
"""

from django.conf import settings
from django.db import models

from games.models.matches import Match
from players.models import Player


def site_zone() -> str:
    return settings.TIME_ZONE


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

    # The PeriodTotals are kept in this zone. Those from this year on are being added up again,
    # and that is done for the players up to this id.
    totals_zone = models.CharField(max_length=64, default=site_zone)
    totals_stale_from = models.PositiveSmallIntegerField(null=True)
    totals_done_to = models.UUIDField(null=True)

    def __str__(self) -> str:
        return f"Edition {self.edition}"

    @property
    def has_work(self) -> bool:
        is_adding_up = self.totals_stale_from is not None or self.totals_zone != site_zone()
        return bool(self.dirty_from or self.superseded_from or is_adding_up)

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


class PeriodTotal(models.Model):
    """One player's published RatingChanges of one year or month, added up."""

    period = models.PositiveIntegerField()  # 202701 for a month, and 202700 for its year
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    matches = models.IntegerField()
    wins = models.IntegerField()
    points = models.IntegerField()
    gain = models.IntegerField()
    win_rate = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "period"], name="one_total_per_period")
        ]
        indexes = [
            models.Index(fields=["period", f"-{figure}", "player"], name=f"total_by_{figure}")
            for figure in ("wins", "points", "gain", "win_rate")
        ]

    def __str__(self) -> str:
        return f"{self.wins} of {self.matches} in {self.period}"
