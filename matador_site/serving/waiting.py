"""One process's waiting clients, grouped by what they wait for."""

import asyncio
import logging
import time
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.db import InterfaceError, OperationalError

from conventions.api.waits import Findings, Update, Wait
from conventions.wakeups import EVERYTHING, logout_topic
from matador_site.metrics import tally
from matador_site.serving.threads import DjangoThreads
from players.models import Token

logger = logging.getLogger(__name__)

TOPICS_REMEMBERED = 10_000
RETRY_SECONDS = 0.5
WAITERS_AN_ACCOUNT = 100
ANONYMOUS_SHARE = 0.8


@dataclass(slots=True, eq=False)
class Waiter:
    wait: Wait
    updates: list[Update] = field(default_factory=list)
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    must_check_token: bool = False  # it may have been revoked
    revoked: bool = False
    dismissed: bool = False

    def dismiss(self) -> None:
        self.dismissed = True
        self.woken.set()


class WaitingClients:
    def __init__(self, threads: DjangoThreads) -> None:
        self.size = 0
        self._threads = threads
        self._closed = False
        self._by_topic: defaultdict[str, set[Waiter]] = defaultdict(set)
        self._by_login: defaultdict[str, set[Waiter]] = defaultdict(set)
        self._checking: dict[str, asyncio.Task[None]] = {}
        self._to_check: set[str] = set()
        self._states: dict[str, object] = {}  # what each topic's last check read
        # A view reads before its request enters, so recent wake-ups are kept to close that gap.
        self.heard = 0
        self._last_heard: OrderedDict[str, int] = OrderedDict()
        self._forgotten = 0

    def hear(self, message: str) -> None:
        self.heard += 1
        topics, _, news = message.partition("\n")
        for topic in topics.split():
            self._last_heard[topic] = self.heard
            self._last_heard.move_to_end(topic)
            if topic in self._by_topic and not (news and self._serve_from_news(topic, news)):
                self._schedule_check(topic)
            for waiter in (
                self._everyone() if topic == EVERYTHING else self._by_login.get(topic, ())
            ):
                self._check_with_token(waiter)
        while len(self._last_heard) > TOPICS_REMEMBERED:
            self._forgotten = self._last_heard.popitem(last=False)[1]

    def has_room(self, wait: Wait) -> bool:
        """Neither one account nor a crowd of spectators can take the players' places."""
        if wait.player_id is None:
            share = settings.MAX_WAITERS * ANONYMOUS_SHARE
        else:
            share = WAITERS_AN_ACCOUNT if settings.RATE_LIMITS else settings.MAX_WAITERS
        alike = self._by_login.get(logout_topic(wait.player_id), ())
        return self.size < settings.MAX_WAITERS and len(alike) < share

    def enter(self, wait: Wait, heard_before: int) -> Waiter:
        waiter, topic, login = Waiter(wait), str(wait.topic), logout_topic(wait.player_id)
        self.size += 1
        tally.WAITERS.set(self.size)
        self._by_topic[topic].add(waiter)
        self._by_login[login].add(waiter)
        latest = [
            self._last_heard.get(name, self._forgotten) for name in (topic, login, EVERYTHING)
        ]
        if self._closed:
            waiter.dismiss()
        elif max(latest) > heard_before:
            self._check_with_token(waiter)
        return waiter

    def leave(self, waiter: Waiter) -> None:
        self.size -= 1
        tally.WAITERS.set(self.size)
        wait = waiter.wait
        for groups, name in [
            (self._by_topic, str(wait.topic)),
            (self._by_login, logout_topic(wait.player_id)),
        ]:
            groups[name].remove(waiter)
            if not groups[name]:
                del groups[name]
                self._states.pop(name, None)

    def close(self) -> None:
        self._closed = True
        for waiter in self._everyone():
            waiter.dismiss()

    def _everyone(self) -> list[Waiter]:
        return [waiter for group in self._by_topic.values() for waiter in group]

    def _check_with_token(self, waiter: Waiter) -> None:
        waiter.must_check_token = waiter.wait.token_id is not None
        self._schedule_check(str(waiter.wait.topic))

    def _serve_from_news(self, topic: str, news: str) -> bool:
        """Says whether the wake-up alone was enough."""
        state, waiters = self._states.pop(topic, None), self._waiting_on(topic)
        if state is None or not waiters:
            return False
        waits = [waiter.wait for waiter in waiters]
        try:
            findings = type(waits[0]).check_from_news(waits, state, news)
        except Exception:
            logger.exception("Could not follow the news of %s", topic)
            return False
        if findings:
            self._deliver(topic, waiters, findings)
        return findings is not None

    def _waiting_on(self, topic: str) -> list[Waiter]:
        return [waiter for waiter in self._by_topic.get(topic, ()) if not waiter.dismissed]

    def _schedule_check(self, topic: str) -> None:
        self._states.pop(topic, None)
        self._to_check.add(topic)
        if topic not in self._checking:
            self._checking[topic] = asyncio.create_task(self._check_until_current(topic))

    async def _check_until_current(self, topic: str) -> None:
        """One check at a time, however many wake-ups come during it."""
        while topic in self._to_check:
            self._to_check.remove(topic)
            waiters = self._waiting_on(topic)
            try:
                await self._check(topic, waiters)
            except (OperationalError, InterfaceError):
                await asyncio.sleep(RETRY_SECONDS)
                for waiter in waiters:
                    self._check_with_token(waiter)
            except Exception:
                logger.exception("Could not serve those waiting on %s", topic)
                for waiter in waiters:
                    waiter.dismiss()
        del self._checking[topic]

    async def _check(self, topic: str, waiters: list[Waiter]) -> None:
        if not waiters:
            return
        tokens = {waiter.wait.token_id for waiter in waiters if waiter.must_check_token}
        for waiter in waiters:
            waiter.must_check_token = False
        findings, revoked = await self._threads.read(_read, [w.wait for w in waiters], tokens)
        for waiter in waiters:
            if waiter.wait.token_id in revoked:
                waiter.revoked = True
                waiter.dismiss()
        self._deliver(topic, waiters, findings)

    def _deliver(self, topic: str, waiters: list[Waiter], findings: Findings) -> None:
        for waiter, update in zip(waiters, findings.updates, strict=True):
            # A token that may have been revoked during the read gets nothing until it is checked.
            if update and not (waiter.must_check_token or waiter.revoked):
                waiter.wait.after, waiter.wait.deadline = update.version, update.deadline
                waiter.updates.append(update)
                waiter.dismiss() if update.is_last else waiter.woken.set()
        if findings.happened_at:
            tally.NEWS.note(max(0, time.time() - findings.happened_at.timestamp()))
        if topic in self._by_topic and topic not in self._to_check:
            self._states[topic] = findings.state


def _read(waits: Sequence[Wait], tokens: set[int | None]) -> tuple[Findings, set[int | None]]:
    """Also gives those of the tokens that are revoked."""
    findings = type(waits[0]).check(waits)
    valid = Token.objects.filter(pk__in=tokens).values_list("pk", flat=True) if tokens else ()
    return findings, tokens.difference(valid)
