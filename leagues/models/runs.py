from django.db import models

from leagues.models.leagues import League
from players.models import Player


class Run(models.Model):
    """How far a league that runs itself has got. It goes when the league closes."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="run")
    by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    round = models.PositiveIntegerField(default=0)  # the last that it started
    ends_at = models.DateTimeField()  # that round's time, or the wait for the first
    # While that round's matches are being made, the position of the next fixture that needs one.
    next_position = models.PositiveIntegerField(null=True)
    paused_at = models.DateTimeField(null=True)
    downtime = models.DurationField()  # the service's, in all, that `ends_at` allows for
    due_at = models.DateTimeField(null=True, db_index=True)  # the next look; null while paused

    def __str__(self) -> str:
        return f"{self.league_id}: round {self.round}"
