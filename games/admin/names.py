"""A club's matches, by the names that its organisers know."""

from collections import defaultdict
from collections.abc import Iterable
from uuid import UUID

from games import store
from games.models import Match, Seat
from games.record import MatchRecord
from players.queries.clubs import club_names


def use_club_names(seats: Iterable[tuple[Match, Seat]]) -> None:
    """In memory, for showing: these seats must not be saved."""
    by_club = defaultdict(list)
    for match, seat in seats:
        if match.club_id and seat.player:
            by_club[match.club_id].append(seat.player)
    for club, players in by_club.items():
        names = club_names(club, [player.pk for player in players])
        for player in players:
            player.name = names.get(player.pk, player.name)


def load_to_show(match_id: UUID) -> MatchRecord:
    record = store.load(match_id)
    use_club_names((record.match, seat) for seat in record.seats)
    return record
