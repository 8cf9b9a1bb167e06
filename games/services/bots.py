"""Making the bots' moves, for the table that has waited longest first."""

import logging
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from games import store
from games.bots.levels import LEVELS
from games.bots.turn import Turn
from games.engine.moves import Move, as_request
from games.models import Match
from games.queries.due import bots_due
from games.refusals import MatchNotPlaying, StaleVersion
from games.services.backlog import Backlog
from games.services.chance import turn_for_bot
from games.services.moves import make_bot_move

logger = logging.getLogger(__name__)

# A claimed turn comes round again after this, in case its process was killed while thinking.
CLAIM = timedelta(seconds=5)
RENEW_CLAIM_SECONDS = 1.0
BATCH = 10  # few, since a request to stop is heard only between batches


class Bots:
    def __init__(self) -> None:
        self._backlog = Backlog(bots_due)
        # A bot thinks on another thread, which leaves this one free to renew its claim.
        self._thinker = ThreadPoolExecutor(1)

    def move_due(self) -> bool:
        now = timezone.now()
        waiting = self._backlog.first(now, BATCH)
        return self._backlog.work_through(waiting, lambda match_id: self._take_turn(match_id, now))

    def _take_turn(self, match_id: UUID, now: datetime) -> bool:
        """Says whether the turn was still there to claim."""
        if not bots_due(now).filter(pk=match_id).update(bot_due_at=timezone.now() + CLAIM):
            return False
        record = store.load(match_id)
        seat, version = record.match.turn, record.match.version
        if seat is not None and (level := record.seats[seat].bot):
            thought = self._thinker.submit(_think, level, turn_for_bot(record, seat))
            while wait([thought], RENEW_CLAIM_SECONDS).not_done:
                unchanged = Match.objects.filter(pk=match_id, version=version)
                unchanged.update(bot_due_at=timezone.now() + CLAIM)
            with suppress(MatchNotPlaying, StaleVersion):  # the match moved on meanwhile
                make_bot_move(match_id, seat, version, as_request(thought.result()))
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
