import uuid
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import models
from django.utils.functional import cached_property

from conventions.bulk import update_rows
from leagues.models.leagues import League
from players.models import Player

MAX_VENUE_LENGTH = 200
DROPPED_OUT = "out"  # It had not withdrawn, but could not go on, as when a player left the club.


@dataclass(frozen=True)
class Team:
    """A team as it is entered."""

    name: str
    players: Sequence[uuid.UUID] = ()
    captain: uuid.UUID | None = None
    venue: str = ""

    def among(self, members: Collection[uuid.UUID]) -> "Team":
        """Returns the team without those who have left the club."""
        players = [pk for pk in self.players if pk in members]
        captain = self.captain if self.captain in players else None
        return replace(self, players=players, captain=captain)


Entrant = Sequence[uuid.UUID] | Team


def players_of(entrant: Entrant) -> Sequence[uuid.UUID]:
    return entrant.players if isinstance(entrant, Team) else entrant


class Entry(models.Model):
    """One player or a fixed pair; or else a team, which has a name and a squad."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    league = models.ForeignKey(League, models.PROTECT, related_name="entries", db_index=False)
    seed = models.PositiveIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True)
    partner = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True)
    name = models.CharField(max_length=80, blank=True, default="")
    captain = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True)
    venue = models.CharField(max_length=MAX_VENUE_LENGTH, blank=True, default="")
    squad_order = models.JSONField(default=list)  # ids, with those who have left it
    left_squad = models.JSONField(default=dict)  # player → the day on which they left, if known
    withdrawn = models.BooleanField(default=False)
    freed_seats = models.JSONField(default=dict)  # by withdrawing from tables: fixture → position
    # What its competition did with it on advancing: a zone, DROPPED_OUT, or nothing.
    moved = models.CharField(max_length=10, blank=True, default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_entry_per_player")
        ]

    def __str__(self) -> str:
        return self.name or " & ".join(player.shown_name for player in self.players)

    @property
    def players(self) -> list[Player]:
        if self.player is None:
            return [place.player for place in self.places]
        return [self.player, self.partner] if self.partner else [self.player]

    @property
    def player_ids(self) -> list[uuid.UUID]:
        return [player.pk for player in self.players]

    @cached_property
    def places(self) -> list[Any]:
        """Returns the places in its squad. `with_squads` reads those of many teams at once."""
        return list(self.squad.select_related("player").order_by("pk"))

    def squad_numbers(self, also: Sequence[uuid.UUID] = ()) -> dict[int, uuid.UUID]:
        """Numbers its squad, and `also` some who have left. Cards are printed, so none moves."""
        wanted = [*self.player_ids, *also]
        ever = dict.fromkeys([*map(uuid.UUID, self.squad_order), *wanted])
        return {number: pk for number, pk in enumerate(ever, start=1) if pk in wanted}

    def keep_squad_numbers(self) -> None:
        """Call this before its squad changes, so that nobody's number moves."""
        self.squad_order = [*dict.fromkeys([*self.squad_order, *map(str, self.player_ids)])]

    @property
    def team(self) -> Team:
        return Team(self.name, self.player_ids, self.captain_id, self.venue)


class MergedEntry(models.Model):
    """The id of an entry that was merged into another, so that its addresses go on working."""

    id = models.UUIDField(primary_key=True, editable=False)
    into = models.ForeignKey(Entry, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.pk)


def current_entry_id(entry_id: uuid.UUID) -> uuid.UUID:
    """Returns the id of the entry that this one was merged into, or else its own."""
    found = MergedEntry.objects.filter(pk=entry_id).first()
    return found.into_id if found else entry_id


def renumber_seeds(entries: Sequence[Entry]) -> None:
    moved = [entry for seed, entry in enumerate(entries, start=1) if entry.seed != seed]
    for seed, entry in enumerate(entries, start=1):
        entry.seed = seed
    # A draw by lot can move thousands, while on SQLite every move waits.
    update_rows(Entry, ["seed"], {entry.pk: [entry.seed] for entry in moved})
