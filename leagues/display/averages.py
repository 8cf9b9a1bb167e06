"""How many boards each player has played and won."""

from collections import Counter
from typing import NamedTuple
from uuid import UUID

from leagues.season.labels import Label
from leagues.season.season import Season
from players.names import sort_form


class Average(NamedTuple):
    player: UUID
    label: Label
    entry: UUID  # theirs now, or else the last that they played for
    team: Label
    played: int
    won: int
    place: int = 0  # shared by those who are level

    @property
    def percent(self) -> int:
        return round(100 * self.won / self.played)


def averages(season: Season, size: int | None = None, team: UUID | None = None) -> list[Average]:
    """Most wins first, and then fewest boards. A board that nobody came to was not played.

    A decider is left out, as it is from the fixture's totals.
    """
    played: Counter[UUID] = Counter()
    won: Counter[UUID] = Counter()
    entry_of: dict[UUID, UUID] = {}
    for fixture in season.fixtures:
        for board in season.counted_boards(fixture):
            if board.absent or board.is_decider or size not in (None, len(board.players[0])):
                continue
            for side, players in enumerate(board.players):
                if team not in (None, fixture.entries[side]):
                    continue
                played.update(players)
                won.update(players if board.won_by == side else ())
                entry_of.update((pk, fixture.entries[side]) for pk in players)
    entry_of |= {player.pk: pk for pk, entry in season.entries.items() for player in entry.players}
    rows = [
        Average(pk, season.names[pk], entry_of[pk], season.labels[entry_of[pk]], count, won[pk])
        for pk, count in played.items()
    ]
    rows.sort(key=lambda row: (-row.won, row.played, sort_form(row.label), row.player))
    places: dict[tuple[int, int], int] = {}
    return [
        row._replace(place=places.setdefault((row.won, row.played), place))
        for place, row in enumerate(rows, start=1)
    ]
