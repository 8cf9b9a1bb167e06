import uuid
from fractions import Fraction
from typing import Any, cast

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine.rules import Rules, agree_rules
from leagues.formats import registry
from leagues.formats.base import LeagueFormat
from leagues.formats.results import Scheme, Withdrawal
from players.models import Club, Player


def format_choices() -> list[tuple[str, Any]]:
    return [(name, _(format.title)) for name, format in registry.FORMATS.items()]


# Released under these names. New code asks a league's `system`.
FORMATS = dict(format_choices())
USUAL_TIEBREAKS = {name: list(format.usual_tiebreaks) for name, format in registry.FORMATS.items()}

SETTINGS = (
    "format",
    "rules",
    "rated",
    "legs",
    "table_size",
    "points",
    "walkover_totals",
    "tiebreaks",
    "withdrawal",
)


class League(models.Model):
    """A setting that is null follows the format and the rules."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="leagues", verbose_name=_("club"))
    name = models.CharField(_("title"), max_length=80)
    status = models.CharField(
        _("status"),
        max_length=6,
        choices={"open": _("running"), "closed": _("over")},
        default="open",
    )
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    previous = models.ForeignKey("self", models.SET_NULL, related_name="next_seasons", null=True)

    format = models.CharField(_("format"), max_length=12, choices=format_choices)
    rules = models.JSONField(default=dict)  # as chosen: a preset's hands vary with the table
    rated = models.BooleanField(null=True)
    legs = models.PositiveSmallIntegerField(default=1)
    table_size = models.PositiveSmallIntegerField(default=4)
    points = models.JSONField(null=True)
    walkover_totals = models.JSONField(null=True)
    tiebreaks = models.JSONField(null=True)
    withdrawal = models.CharField(max_length=20, default="keep")

    class Meta:
        verbose_name = _("league")
        verbose_name_plural = _("leagues")

    def __str__(self) -> str:
        return self.name

    @property
    def is_open(self) -> bool:
        return self.status == "open"

    @property
    def system(self) -> LeagueFormat:
        """Its format, as the object that answers for it."""
        return registry.FORMATS[self.format]

    @property
    def settings(self) -> dict[str, Any]:
        """As they were chosen."""
        return {name: getattr(self, name) for name in SETTINGS}

    @property
    def is_for_pairs(self) -> bool:
        return bool(self.rules.get("teams"))

    @property
    def entries_a_table(self) -> int:
        return self.system.entries_a_table(self.table_size)

    @property
    def seats_a_table(self) -> int:
        return 4 if self.is_for_pairs else self.entries_a_table

    @property
    def full_rules(self) -> Rules:
        return agree_rules(self.rules, self.seats_a_table)

    @property
    def scheme(self) -> Scheme:
        given = {k: int(v) if v == int(v) else Fraction(v) for k, v in (self.points or {}).items()}
        target = self.full_rules.target
        return Scheme(
            format=self.format,
            points=self.system.usual_points._replace(**given),
            walkover_totals=self.walkover_totals or [target, target // 2],
            tiebreaks=[*self.system.usual_tiebreaks] if self.tiebreaks is None else self.tiebreaks,
            withdrawal=cast(Withdrawal, self.withdrawal),
        )


class Entry(models.Model):
    """One player, or a fixed pair."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(League, models.PROTECT, related_name="entries", db_index=False)
    seed = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    partner = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True)
    withdrawn = models.BooleanField(default=False)
    freed_seats = models.JSONField(default=dict)  # by withdrawing from tables: fixture → position

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_entry_per_player")
        ]

    def __str__(self) -> str:
        return " & ".join(player.shown_name for player in self.players)

    @property
    def players(self) -> list[Player]:
        return [self.player, self.partner] if self.partner else [self.player]
