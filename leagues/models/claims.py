from django.db import models

from players.models import Membership


class ClaimCode(models.Model):
    membership = models.OneToOneField(Membership, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Claim code {self.pk}"
