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

    def work_through(self, match_ids: list[UUID], step: Callable[[UUID], bool]) -> bool:
        """Says whether it got anywhere. A match that fails is set aside, to hold up no others."""
        progressed = False
        for match_id in match_ids:
            try:
                progressed |= step(match_id)
            except (OperationalError, InterfaceError):
                raise  # the database's fault, not the row's
            except Exception:
                logger.exception("Match %s is set aside for a minute", match_id)
                self.postpone(match_id, RETRY_BAD_ROW_SECONDS)
                progressed = True
        return progressed

    def postpone(self, match_id: UUID, seconds: float) -> None:
        self._retry_at[match_id] = time.monotonic() + seconds

    @cached_property
    def _any_due(self) -> Lookup:
        """Asked many times a second, and the answer is mostly no."""
        return Lookup(self._due(timezone.now()).values_list("pk")[:1])
