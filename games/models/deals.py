from typing import Any

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.engine.scoring import Score
from games.engine.wall import commitment
from games.models.matches import Match

ENDINGS = {"out": _("out"), "blocked": _("blocked"), "closed": _("closed")}


class Deal(models.Model):
    """An online deal is its wall and its moves: the engine works out the rest."""

    match = models.ForeignKey(
        Match, models.PROTECT, related_name="deals", db_index=False, verbose_name=_("match")
    )
    number = models.PositiveIntegerField(_("number"))

    # Secret until the deal is over, and empty on a sheet.
    wall = models.TextField(blank=True)
    salt = models.CharField(max_length=64, blank=True)
    moves = models.TextField(blank=True)  # one a line

    # Empty until the deal is scored.
    ending = models.CharField(_("ending"), max_length=8, choices=ENDINGS, blank=True)
    pips = models.JSONField(_("pips"), null=True)
    winners = models.JSONField(_("winners"), null=True)
    points = models.PositiveIntegerField(_("points"), null=True)
    hands = models.JSONField(_("tiles left"), null=True)

    class Meta:
        verbose_name = _("deal")
        verbose_name_plural = _("deals")
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_deal_per_number")
        ]

    def __str__(self) -> str:
        return gettext("Deal %(number)s") % {"number": self.number}

    @property
    def is_scored(self) -> bool:
        return self.points is not None

    @property
    def score(self) -> Score:
        return Score(tuple(self.pips or ()), tuple(self.winners or ()), self.points or 0)

    @property
    def commitment(self) -> str | None:
        return commitment(self.salt, self.wall) if self.wall else None

    def set_score(self, score: Score) -> None:
        self.pips, self.winners, self.points = list(score.pips), list(score.winners), score.points

    def result(self) -> dict[str, Any]:
        """The fields of its `deal_finished` event."""
        return {
            "deal": self.number,
            "ending": self.ending or None,
            "pips": self.pips,
            "winners": self.winners,
            "points": self.points,
            "hands": self.hands,
        }


class PreparedWall(models.Model):
    """A wall that the match's creator gave. Nothing shows it before its deal is over."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveSmallIntegerField()
    wall = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_wall_per_deal")
        ]

    def __str__(self) -> str:
        return f"Wall {self.number}"
