from django.db import models


class WakeUp(models.Model):
    """SQLite's stand-in for NOTIFY. With one writer at a time, ids rise in the order of commits."""

    topics = models.TextField()

    def __str__(self) -> str:
        return self.topics


class Receipt(models.Model):
    """What a request did, so that the same request again can be told instead of done."""

    digest = models.CharField(max_length=64, primary_key=True)  # of who sent what, and where
    owner = models.CharField(max_length=36, db_index=True, blank=True)  # a player's id
    salt = models.CharField(max_length=32)
    answer = models.TextField(blank=True)  # JSON
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest
