"""Squads, and the boards of a fixture."""

from django.db import models

from games.models import Match
from leagues.models.entries import Entry
from leagues.models.leagues import League
from leagues.models.rounds import Fixture
from players.models import Player


class SquadPlace(models.Model):
    """A player in a team's squad. A squad is in order of id."""

    league = models.ForeignKey(League, models.PROTECT, related_name="+", db_index=False)
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="squad")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "player"], name="one_squad_a_league")
        ]

    def __str__(self) -> str:
        return str(self.player)


class Board(models.Model):
    """A line of a card, with one of `totals`, `winner` and `absent`.

    One that its players opened in an app has none of them, and reads its result from its match.
    """

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="boards")
    number = models.PositiveSmallIntegerField()  # from 0
    is_disputed = models.BooleanField(default=False)  # it is on the card that was not accepted
    is_decider = models.BooleanField(default=False)  # it follows the boards of a level card
    totals = models.JSONField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)
    absent = models.JSONField(default=list)
    match = models.OneToOneField(Match, models.PROTECT, related_name="board", null=True)
    in_app = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.fixture}.{self.number + 1}"


class BoardSeat(models.Model):
    board = models.ForeignKey(Board, models.CASCADE, related_name="seats")
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return str(self.player)
