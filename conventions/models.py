from django.db import models


class WakeUp(models.Model):
    """SQLite's stand-in for NOTIFY. With one writer at a time, ids rise in the order of commits."""

    topics = models.TextField()

    def __str__(self) -> str:
        return self.topics
