"""Fills the database with players and finished, rated matches. Import it after Django is set up."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Model

from conventions.bulk import insert_rows
from games.engine.match import place_seats
from games.engine.rules import Rules
from games.models import Deal, Event, Match, Seat
from games.ratings.ledger import lock_ratings
from games.ratings.replays import replay_everything
from players.models import Player

START = datetime(2024, 1, 1, tzinfo=UTC)
BATCH = 5000
PARTS: list[Any] = [Seat, Deal, Event]


def fill_to(players: int, matches: int) -> None:
    """Adds what is missing. Nothing is rated until a replay."""
    random = Random(players)
    newcomers = [Player(id=_new_id(random)) for _ in range(players - Player.objects.count())]
    for number, player in enumerate(newcomers):
        player.set_name(f"Player {players}-{number}")
    Player.objects.bulk_create(newcomers, batch_size=BATCH)
    ids = list(Player.objects.order_by("pk").values_list("pk", flat=True))
    while (missing := matches - Match.objects.count()) > 0:
        _add_matches(ids, min(missing, BATCH), random)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "postgresql" else "SELECT 1")


def fill_whole_site(players: int, matches: int) -> None:
    """On PostgreSQL: rated too, and with rows in the tables that a move writes to."""
    fill_to(players, matches)
    replay_everything()
    with connection.cursor() as cursor:
        cursor.execute(
            """INSERT INTO games_event (match_id, number, type, at, public, why)
            SELECT id, number, 'confirmed', created_at, '{"seat": 0}', ''
            FROM games_match, generate_series(1, 3) number"""
        )
        cursor.execute(
            """INSERT INTO games_deal (match_id, number, wall, salt, moves, ending, points)
            SELECT id, 1, '', '', '', '', 0 FROM games_match"""
        )
        cursor.execute("VACUUM ANALYZE")


def copy_match(match_id: UUID, times: int) -> None:
    """Of an unrated one, with all its deals and events."""
    random = Random(times)
    match = Match.objects.filter(pk=match_id).values().get()
    parts = {model: list(model.objects.filter(match=match_id).values()) for model in PARTS}
    for start in range(0, times, 100):
        ids = [_new_id(random) for _ in range(min(100, times - start))]
        with transaction.atomic():
            insert_rows(Match, [*match], ([*(match | {"id": pk}).values()] for pk in ids))
            for model, rows in parts.items():
                names = [name for name in rows[0] if name not in ("id", "match_id")]
                copies = ([pk, *map(row.get, names)] for pk in ids for row in rows)
                insert_rows(model, ["match_id", *names], copies)


@transaction.atomic
def _add_matches(ids: Sequence[UUID], count: int, random: Random) -> None:
    state, rules = lock_ratings(), Rules()
    matches, seats = [], []
    for order in range(state.finishes + 1, state.finishes + count + 1):
        pk, at = _new_id(random), START + timedelta(minutes=order)
        table = random.sample(ids, random.choice([2, 2, 2, 3, 4]))
        # An id doubles as a skill, so that ratings spread out as real ones do.
        table.sort(key=lambda player: player.int / 2**128 + random.gauss(0, 0.5), reverse=True)
        totals = [101 + random.randrange(30), *(random.randrange(101) for _ in table[1:])]
        matches.append(
            {
                "id": pk,
                "created_by_id": table[0],
                "created_at": at,
                "finished_at": at,
                "finish_order": order,
            }
        )
        for number, place in enumerate(place_seats(rules, totals)):
            seats.append(
                {
                    "match_id": pk,
                    "number": number,
                    "player_id": table[number],
                    "total": totals[number],
                    "place": place,
                }
            )
    finished = Match(
        kind="sheet", status="finished", finish_reason="target", rules=rules.options(), rated=True
    )
    insert_like(finished, matches)
    insert_like(Seat(joined=True, confirmed=True), seats)
    state.finishes += count
    state.save()


def insert_like(template: Model, rows: list[dict[str, Any]]) -> None:
    """Each row has the template's values for the fields that it leaves out."""
    fields = [f.attname for f in template._meta.fields if f.attname in rows[0] or not f.primary_key]
    shared = {name: getattr(template, name) for name in fields}
    insert_rows(type(template), fields, (list({**shared, **row}.values()) for row in rows))


def _new_id(random: Random) -> UUID:
    return UUID(int=random.getrandbits(128), version=4)
