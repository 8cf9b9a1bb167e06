"""What one player has decided about another."""

from django.db import models

from players.models.players import Player


class Relation(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    other = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["player", "other"], name="one_%(class)s")]

    def __str__(self) -> str:
        return f"{self.player} → {self.other}"


class Follow(Relation):
    pass


class Block(Relation):
    pass
