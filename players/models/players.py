import uuid

from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.names import DELETED_NAME, MAX_NAME_LENGTH, initials, search_text

NEWCOMER_RATING = 1500
PROVISIONAL_BELOW = 10

# The values that a public player has. `players.queries.visibility` says who sees the others.
PUBLIC = {"private": False, "anonymous": False}
# Who can be on a leaderboard, and who is on the public ones. No anonymous account is ever rated.
RATED = models.Q(matches__gt=0, deleted=False, suspended=False)
RANKED = RATED & models.Q(private=False)
# Who will not play again: they are deleted, or their suspension has no end.
GONE_FOR_GOOD = models.Q(deleted=True) | models.Q(suspended=True, account__suspended_until=None)


class Player(models.Model):
    """A name with a history. It may have no account, and two may share a name."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    # While a club shows the player by their initials, `name` holds those and this the whole name.
    full_name = models.CharField(max_length=MAX_NAME_LENGTH, default="", editable=False)
    search_text = models.TextField(editable=False)
    # The player has no account, and no entry or match in a listed club. `leagues` keeps it true.
    private = models.BooleanField(default=False, editable=False)
    deleted = models.BooleanField(_("deleted"), default=False)
    anonymous = models.BooleanField(_("no login"), default=False)  # of its account
    suspended = models.BooleanField(_("suspended"), default=False)
    # A player who was merged away is deleted too, and their id answers with this one.
    merged_into = models.ForeignKey("self", models.PROTECT, related_name="+", null=True)
    created_at = models.DateTimeField(_("joined"), auto_now_add=True)

    # Only `games` writes these, so elsewhere a player is saved with `update_fields`.
    rating = models.IntegerField(_("rating"), default=NEWCOMER_RATING)
    matches = models.PositiveIntegerField(_("rated matches"), default=0)
    wins = models.PositiveIntegerField(_("wins"), default=0)
    points = models.PositiveIntegerField(_("points"), default=0)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(fields=["-rating", "id"], condition=RANKED, name="player_board"),
            models.Index(fields=["search_text", "id"], name="player_by_name"),
        ]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def has_stand_in_name(self) -> bool:
        """Its account was deleted. Somebody who only calls themselves so keeps their name."""
        return self.name == DELETED_NAME and self.deleted

    @property
    def shown_name(self) -> str:
        """For a reader, in their language. Whatever is stored or compared uses `name`."""
        return gettext("Deleted player") if self.has_stand_in_name else self.name

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_BELOW

    @property
    def has_account(self) -> bool:
        return hasattr(self, "account")

    @property
    def username(self) -> str | None:
        return self.account.username if self.has_account else None

    @property
    def is_ranked(self) -> bool:
        """As RANKED."""
        return bool(self.matches) and not (self.deleted or self.suspended or self.private)

    @property
    def is_gone_for_good(self) -> bool:
        """Says whether `GONE_FOR_GOOD` holds for this player."""
        return self.deleted or (self.suspended and self.account.suspended_until is None)

    @property
    def is_public(self) -> bool:
        return all(getattr(self, field) == value for field, value in PUBLIC.items())

    @property
    def chosen_name(self) -> str:
        """Returns the name that the player was given, even if only its initials are shown."""
        return self.full_name or self.name

    @property
    def label(self) -> str:
        """Tells namesakes apart in a picker."""
        return f"{self.shown_name} ({self.username or self.pk.hex[:6]})"

    def set_name(self, name: str, username: str = "") -> None:
        if self.full_name:
            self.full_name, name = name, initials(name)
        self.name = name
        self.search_text = search_text(name, username)

    def show_by_initials(self, is_wanted: bool) -> None:
        name = self.chosen_name
        self.full_name = name if is_wanted else ""
        self.set_name(name)


class RatingTally(models.Model):
    """How many ranked players have each rating, so that a rank costs the same on any board size."""

    rating = models.IntegerField(primary_key=True)
    players = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.players} at {self.rating}"
