from django.db import models


class Heartbeat(models.Model):
    """A single row: when any process of the service was last known to be running."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return str(self.at)
