import uuid

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.models.players import Player
from players.names import MAX_NAME_LENGTH

MAX_REPORT_LENGTH = 2000
MAX_REASON_LENGTH = 500


class Decision(models.Model):
    """What a superuser did about a player, and why."""

    class Action(models.TextChoices):
        DISMISSED = "dismissed"
        RENAMED = "renamed"
        SUSPENDED = "suspended"
        LIFTED = "lifted"

    player = models.ForeignKey(Player, models.PROTECT, related_name="decisions")
    by = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=12, choices=Action)
    reason = models.CharField(max_length=MAX_REASON_LENGTH)
    until = models.DateTimeField(null=True)  # of a suspension that is not for good
    before = models.TextField(default="")  # the name that was replaced
    after = models.TextField(default="")
    removed = models.JSONField(default=list)  # the name, the username or both: not to be taken back

    def __str__(self) -> str:
        return self.action


class Report(models.Model):
    class Reason(models.TextChoices):
        NAME = "name", _("an offensive name")
        ABUSE = "abuse", _("abuse")
        CHEATING = "cheating", _("cheating")
        OTHER = "other", _("something else")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    by = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("reported by"))
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="reports", verbose_name=_("player")
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)  # the player's, at the time
    reason = models.CharField(_("reason"), max_length=12, choices=Reason)
    match = models.UUIDField(null=True)
    text = models.TextField(blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    decision = models.ForeignKey(Decision, models.SET_NULL, related_name="reports", null=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")

    def __str__(self) -> str:
        return gettext("Report about %(name)s") % {"name": self.name}
