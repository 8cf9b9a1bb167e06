from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from players.models.players import Player


class Club(models.Model):
    # The key, since clients hold it as one: it never changes.
    slug = models.SlugField(_("short name"), primary_key=True)
    name = models.CharField(_("title"), max_length=80)
    time_zone = models.CharField(_("time zone"), max_length=64)
    organisers = models.ManyToManyField(
        Player, related_name="organised_clubs", verbose_name=_("organisers")
    )

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Membership(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="memberships")
    number = models.PositiveIntegerField(_("number"))
    email = models.EmailField(_("e-mail"), blank=True)  # for its organisers' eyes only

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player"], name="one_membership_per_player"),
            models.UniqueConstraint(fields=["club", "number"], name="one_member_per_number"),
        ]

    def __str__(self) -> str:
        return f"{self.player.name} (#{self.number})"
