"""All that is left to chance in a match: its walls, and what its bots guess and pick.

With a seed, each of those has a generator of its own, named after its place in the match. So it
does not matter which process asks, nor what that process has done before.
"""

from random import Random, SystemRandom

from games.bots.turn import Turn
from games.engine.wall import shuffle, write_wall
from games.models import PreparedWall
from games.record import MatchRecord


def wall_for(record: MatchRecord, number: int) -> str:
    if record.match.prepared:
        for prepared in PreparedWall.objects.filter(match_id=record.match.pk, number=number):
            return prepared.wall
    random = _seeded(record, f"wall {number}") or SystemRandom()
    return write_wall(shuffle(record.rules, random))


def turn_for_bot(record: MatchRecord, seat: int) -> Turn:
    place = f"deal {len(record.deals)} step {len(record.position.history)}"
    return Turn(record.view(seat), record.totals, _seeded(record, place) or Random())


def _seeded(record: MatchRecord, place: str) -> Random | None:
    seed = record.match.seed
    return None if seed is None else Random(f"{seed} {place}")
