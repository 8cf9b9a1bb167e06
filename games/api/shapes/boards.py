"""Leaderboards."""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from conventions.api.pages import Page


class LeaderboardRow(Struct):
    rank: Annotated[int, Meta(description="Equal figures share a rank: 1, 2, 2, 4.")]
    player: UUID
    name: str
    rating: int
    provisional: bool
    matches: int
    wins: int
    win_rate: Annotated[float, Meta(ge=0, le=1)]
    points: Annotated[int, Meta(description="Match totals, added up.")]
    rating_gain: int


class LeaderboardPage(Page[LeaderboardRow]):
    pass
