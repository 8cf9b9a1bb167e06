"""The matches that one of the worker's jobs takes next."""

import logging
import time
from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from uuid import UUID

from django.db import InterfaceError, OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from conventions.prepared import Lookup
from games.models import Match

logger = logging.getLogger(__name__)

RETRY_BAD_ROW_SECONDS = 60


class Backlog:
    def __init__(self, due: Callable[[datetime], QuerySet[Match]]) -> None:
        self._due = due
        self._retry_at: dict[UUID, float] = {}

    def first(self, now: datetime, limit: int) -> list[UUID]:
        if not self._any_due.first(now):
            return []
        moment = time.monotonic()
        self._retry_at = {pk: at for pk, at in self._retry_at.items() if at > moment}
        others = self._due(now).exclude(pk__in=self._retry_at)
        return list(others.values_list("pk", flat=True)[:limit])

    def set_aside(self, match_id: UUID, error: Exception) -> None:
        """For a while, so that a match that the job failed on holds up no others."""
        if isinstance(error, OperationalError | InterfaceError):
            raise error  # the database's fault, not the row's
        logger.error("Match %s is set aside for a minute", match_id, exc_info=error)
        self.postpone(match_id, RETRY_BAD_ROW_SECONDS)

    def postpone(self, match_id: UUID, seconds: float) -> None:
        self._retry_at[match_id] = time.monotonic() + seconds

    @cached_property
    def _any_due(self) -> Lookup:
        """Asked many times a second, and the answer is mostly no."""
        return Lookup(self._due(timezone.now()).values_list("pk")[:1])
