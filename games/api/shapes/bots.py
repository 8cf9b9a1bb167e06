from typing import Annotated

from msgspec import Meta, Struct

from games.api.shapes.matches import Bot
from games.bots.levels import LEVELS
from games.queries.bot_results import BotResults


class BotLevel(Struct):
    bot: Bot
    played: int
    won: int


class BotLevels(Struct):
    levels: Annotated[list[BotLevel], Meta(description="Every level, from the weakest.")]
    suggested: Bot


def show_levels(results: BotResults) -> BotLevels:
    wins = {level: [result.won for result in results.at(level)] for level in LEVELS}
    levels = [BotLevel(level, len(won), sum(won)) for level, won in wins.items()]
    return BotLevels(levels, results.suggested)
