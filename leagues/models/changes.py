from django.db import models

from games.models.events import MAX_REASON_LENGTH
from leagues.models.leagues import League
from players.models import Club, Player


class Change(models.Model):
    """A line of a club's or a league's history. It holds players' ids, so names can be erased."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="changes")
    league = models.ForeignKey(League, models.PROTECT, related_name="changes", null=True)
    by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    action = models.CharField(max_length=24)
    players = models.JSONField(default=list)
    facts = models.JSONField(default=dict)
    why = models.CharField(max_length=MAX_REASON_LENGTH, blank=True)

    def __str__(self) -> str:
        return self.action
