"""Making the bots' moves."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from random import Random
from uuid import UUID

from django.utils import timezone

from games import store
from games.bots.levels import LEVELS
from games.bots.turn import Turn
from games.engine.moves import Move, as_request
from games.queries.due import bots_due
from games.refusals import MatchNotPlaying, StaleVersion
from games.services.backlog import Backlog
from games.services.moves import make_bot_move

logger = logging.getLogger(__name__)

# A claimed turn comes round again after this, in case its process was killed while thinking.
CLAIM = timedelta(seconds=5)
BATCH = 100


class Bots:
    def __init__(self) -> None:
        self._backlog = Backlog(bots_due)

    def move_due(self) -> bool:
        now = timezone.now()
        waiting = self._backlog.first(now, BATCH)
        return self._backlog.work_through(waiting, lambda match_id: _take_turn(match_id, now))


def _take_turn(match_id: UUID, now: datetime) -> bool:
    """Says whether the turn was still there to claim."""
    if not bots_due(now).filter(pk=match_id).update(bot_due_at=timezone.now() + CLAIM):
        return False
    record = store.load(match_id)
    seat = record.match.turn
    if seat is not None and (level := record.seats[seat].bot):
        move = _think(level, Turn(record.view(seat), record.totals, Random()))
        with suppress(MatchNotPlaying, StaleVersion):  # the match moved on while the bot thought
            make_bot_move(match_id, seat, record.match.version, as_request(move))
    return True


def _think(level: str, turn: Turn) -> Move:
    try:
        if (move := LEVELS[level](turn)) in turn.view.legal_moves:
            return move
        logger.error("The %s bot chose an illegal move", level)
    except Exception as error:
        # The type alone: a message could quote the bot's tiles.
        logger.error("The %s bot failed with %s", level, type(error).__name__)
    return turn.view.legal_moves[0]
