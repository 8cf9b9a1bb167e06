"""Requests that have nothing to say yet.

A view answers at once, and attaches a Wait to its response. Under `matador serve` the ASGI layer
then holds the request, with no thread, and calls `look` once for all who wait on a topic.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils import translation

from conventions.api.json import encode
from games.api.shapes.agenda import show_agenda
from games.api.shapes.events import News, show_news
from games.queries.agenda import agenda_of
from games.queries.matches import match_with_events

MAX_WAIT_SECONDS = 30


class Update(NamedTuple):
    body: bytes
    version: int = 0
    deadline: datetime | None = None
    is_last: bool = True


@dataclass(slots=True, kw_only=True)
class Wait:
    topic: UUID
    player_id: UUID | None
    token_id: int | None
    seconds: float | None  # None for a stream
    language: str = settings.LANGUAGE_CODE  # of the bots' names
    after: int = 0
    deadline: datetime | None = None  # downtime moves it with no event, and a stream must say so

    @classmethod
    def look(cls, waits: Sequence[Any]) -> list[Update | None]:
        """What is new for each of them."""
        raise NotImplementedError


@dataclass(slots=True, kw_only=True)
class EventsWait(Wait):
    @classmethod
    def look(cls, waits: Sequence["EventsWait"]) -> list[Update | None]:
        record, events = match_with_events(waits[0].topic, min(wait.after for wait in waits))
        match = record.match

        @cache  # once for each seat, and once for all the spectators
        def update(seat: int | None, after: int, is_stream: bool, language: str) -> Update:
            with translation.override(language):
                news = show_news(record, (e for e in events if e.number > after), seat)
            if is_stream:
                return Update(as_stream(news), match.version, match.due_at, match.is_over)
            return Update(encode(news))

        def has_news(wait: EventsWait) -> bool:
            is_outdated = match.is_over or wait.deadline != match.due_at
            return wait.after < match.version or (wait.seconds is None and is_outdated)

        return [
            update(record.seat_of(w.player_id), w.after, w.seconds is None, w.language)
            if has_news(w)
            else None
            for w in waits
        ]


@dataclass(slots=True, kw_only=True)
class AgendaWait(Wait):
    tag: str

    @classmethod
    def look(cls, waits: Sequence["AgendaWait"]) -> list[Update | None]:
        agenda = show_agenda(agenda_of(waits[0].topic))
        changed = Update(encode(agenda))
        return [None if wait.tag == agenda.tag else changed for wait in waits]


def as_stream(news: News) -> bytes:
    events = [b"id: %d\ndata: %b\n\n" % (event.number, encode(event)) for event in news.events]
    return b"".join([*events, b"event: match\ndata: %b\n\n" % encode(news.match)])
