"""How a player has done against each level of bot, and which level to try next."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from games.bots.levels import LEVELS
from games.models import Kind, Seat, Status

RECENT = 4  # the matches at one level that decide whether to leave it


class Result(NamedTuple):
    bot: str
    won: bool
    sides: int


class BotResults(NamedTuple):
    results: list[Result]  # the newest first

    def at(self, level: str) -> list[Result]:
        return [result for result in self.results if result.bot == level]

    @property
    def suggested(self) -> str:
        """The last level played, or the next one for a whole win more or less than a fair share."""
        levels = list(LEVELS)
        if not self.results:
            return levels[0]
        last = self.results[0].bot
        surplus = sum(result.won - Fraction(1, result.sides) for result in self.at(last)[:RECENT])
        step = (surplus >= 1) - (surplus <= -1)
        return levels[min(max(levels.index(last) + step, 0), len(levels) - 1)]


def results_against_bots(player_id: UUID) -> BotResults:
    """A match counts if it is finished and not prepared, and all its other seats had one level."""
    own = Seat.objects.filter(player=player_id).values("match")
    seats = Seat.objects.filter(
        match__in=own,
        match__kind=Kind.ONLINE,
        match__status=Status.FINISHED,
        match__rated=False,
        match__prepared=False,
    ).order_by("-match__finished_at", "match")
    rows = seats.values_list("match", "match__rules__teams", "player", "bot", "place")
    results = []
    for (_match, teams), group in groupby(rows, key=lambda row: row[:2]):
        table = [row[2:] for row in group]
        level, *others = {bot for player, bot, _place in table if player != player_id}
        if level and not others:
            won = (player_id, "", 1) in table
            results.append(Result(level, won, 2 if teams else len(table)))
    return BotResults(results)
