"""Requests that have nothing to say yet.

A view answers at once, and attaches a Wait to its response. Under `matador serve` the ASGI layer
then holds the request, with no thread, and calls `check` once for all who wait on a topic.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils import translation

from conventions.api.json import encode
from games import store
from games.api.shapes.agenda import show_agenda
from games.api.shapes.events import News, show_news
from games.models import Event
from games.queries.agenda import agenda_of
from games.record import MatchRecord
from games.services.moves import follow_move

MAX_WAIT_SECONDS = 30


class Update(NamedTuple):
    body: bytes
    version: int = 0
    deadline: datetime | None = None
    is_last: bool = True


class Findings(NamedTuple):
    updates: list[Update | None]  # what is new for each of those who wait
    state: object = None  # what was read, which `check_from_news` can bring up to date
    happened_at: datetime | None = None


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
    def check(cls, waits: Sequence[Any]) -> Findings:
        """Reads the database, for all who wait on one topic."""
        raise NotImplementedError

    @classmethod
    def check_from_news(cls, waits: Sequence[Any], state: Any, news: str) -> Findings | None:
        """As `check`, with no read. None if the last state and the news are not enough."""
        return None


@dataclass(slots=True, kw_only=True)
class EventsWait(Wait):
    @classmethod
    def check(cls, waits: Sequence["EventsWait"]) -> Findings:
        earliest = min(wait.after for wait in waits)
        return _show(waits, *store.load_with_events(waits[0].topic, earliest))

    @classmethod
    def check_from_news(
        cls, waits: Sequence["EventsWait"], state: MatchRecord, news: str
    ) -> Findings | None:
        in_step = all(wait.after == state.match.version for wait in waits)
        events = follow_move(state, news) if in_step else None
        return _show(waits, state, events) if events else None


def _show(waits: Sequence[EventsWait], record: MatchRecord, events: list[Event]) -> Findings:
    store.remember(record)
    match, has_bots = record.match, any(seat.bot for seat in record.seats)
    rendered: dict[object, Update] = {}  # once for each seat, and once for all the spectators

    def update(wait: EventsWait) -> Update | None:
        is_stream, seat = wait.seconds is None, record.seat_of(wait.player_id)
        is_outdated = is_stream and (match.is_over or wait.deadline != match.due_at)
        if wait.after >= match.version and not is_outdated:
            return None
        key = seat, wait.after, is_stream, has_bots and wait.language
        if key not in rendered:
            with translation.override(wait.language) if has_bots else nullcontext():
                news = show_news(record, (e for e in events if e.number > wait.after), seat)
            rendered[key] = (
                Update(as_stream(news), match.version, match.due_at, match.is_over)
                if is_stream
                else Update(encode(news))
            )
        return rendered[key]

    return Findings([update(wait) for wait in waits], record, events[-1].at if events else None)


@dataclass(slots=True, kw_only=True)
class AgendaWait(Wait):
    tag: str

    @classmethod
    def check(cls, waits: Sequence["AgendaWait"]) -> Findings:
        agenda = show_agenda(agenda_of(waits[0].topic))
        changed = Update(encode(agenda))
        return Findings([None if wait.tag == agenda.tag else changed for wait in waits])


def as_stream(news: News) -> bytes:
    events = [b"id: %d\ndata: %b\n\n" % (event.number, encode(event)) for event in news.events]
    return b"".join([*events, b"event: match\ndata: %b\n\n" % encode(news.match)])
