"""One process's waiting clients, grouped by what they wait for."""

import asyncio
import logging
import time
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.db import InterfaceError, OperationalError

from conventions.wakeups import EVERYTHING, logout_topic
from games.api.waits import Sight, Update, Wait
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
    stirred: asyncio.Event = field(default_factory=asyncio.Event)
    doubted: bool = False  # its token may have been revoked
    revoked: bool = False
    dismissed: bool = False

    def dismiss(self) -> None:
        self.dismissed = True
        self.stirred.set()


class Lobby:
    def __init__(self, threads: DjangoThreads) -> None:
        self.size = 0
        self._threads = threads
        self._closed = False
        self._rooms: defaultdict[str, set[Waiter]] = defaultdict(set)
        self._by_login: defaultdict[str, set[Waiter]] = defaultdict(set)
        self._looking: dict[str, asyncio.Task[None]] = {}
        self._stale: set[str] = set()
        self._memories: dict[str, object] = {}  # what each room's last look left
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
            if topic in self._rooms and not (news and self._follow(topic, news)):
                self._wake(topic)
            for waiter in (
                self._everyone() if topic == EVERYTHING else self._by_login.get(topic, ())
            ):
                self._doubt(waiter)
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
        self._rooms[topic].add(waiter)
        self._by_login[login].add(waiter)
        latest = [
            self._last_heard.get(name, self._forgotten) for name in (topic, login, EVERYTHING)
        ]
        if self._closed:
            waiter.dismiss()
        elif max(latest) > heard_before:
            self._doubt(waiter)
        return waiter

    def leave(self, waiter: Waiter) -> None:
        self.size -= 1
        tally.WAITERS.set(self.size)
        wait = waiter.wait
        for groups, name in [
            (self._rooms, str(wait.topic)),
            (self._by_login, logout_topic(wait.player_id)),
        ]:
            groups[name].remove(waiter)
            if not groups[name]:
                del groups[name]
                self._memories.pop(name, None)

    def close(self) -> None:
        self._closed = True
        for waiter in self._everyone():
            waiter.dismiss()

    def _everyone(self) -> list[Waiter]:
        return [waiter for room in self._rooms.values() for waiter in room]

    def _doubt(self, waiter: Waiter) -> None:
        waiter.doubted = waiter.wait.token_id is not None
        self._wake(str(waiter.wait.topic))

    def _follow(self, topic: str, news: str) -> bool:
        """Serves a room from the wake-up alone, if it can."""
        memory, waiters = self._memories.pop(topic, None), self._waiting_on(topic)
        if memory is None or not waiters:
            return False
        waits = [waiter.wait for waiter in waiters]
        try:
            sight = type(waits[0]).follow(waits, memory, news)
        except Exception:
            logger.exception("Could not follow the news of %s", topic)
            return False
        if sight:
            self._deliver(topic, waiters, sight)
        return sight is not None

    def _waiting_on(self, topic: str) -> list[Waiter]:
        return [waiter for waiter in self._rooms.get(topic, ()) if not waiter.dismissed]

    def _wake(self, topic: str) -> None:
        self._memories.pop(topic, None)
        self._stale.add(topic)
        if topic not in self._looking:
            self._looking[topic] = asyncio.create_task(self._keep_looking(topic))

    async def _keep_looking(self, topic: str) -> None:
        """One look at a time, however many wake-ups come during it."""
        while topic in self._stale:
            self._stale.remove(topic)
            waiters = self._waiting_on(topic)
            try:
                await self._look_for(topic, waiters)
            except (OperationalError, InterfaceError):
                await asyncio.sleep(RETRY_SECONDS)
                for waiter in waiters:
                    self._doubt(waiter)
            except Exception:
                logger.exception("Could not serve those waiting on %s", topic)
                for waiter in waiters:
                    waiter.dismiss()
        del self._looking[topic]

    async def _look_for(self, topic: str, waiters: list[Waiter]) -> None:
        if not waiters:
            return
        doubted = {waiter.wait.token_id for waiter in waiters if waiter.doubted}
        for waiter in waiters:
            waiter.doubted = False
        sight, revoked = await self._threads.read(_look, [w.wait for w in waiters], doubted)
        for waiter in waiters:
            if waiter.wait.token_id in revoked:
                waiter.revoked = True
                waiter.dismiss()
        self._deliver(topic, waiters, sight)

    def _deliver(self, topic: str, waiters: list[Waiter], sight: Sight) -> None:
        for waiter, update in zip(waiters, sight.updates, strict=True):
            # If it was doubted meanwhile, the next look decides.
            if update and not (waiter.doubted or waiter.revoked):
                waiter.wait.after, waiter.wait.deadline = update.version, update.deadline
                waiter.updates.append(update)
                waiter.dismiss() if update.is_last else waiter.stirred.set()
        if sight.happened_at:
            tally.NEWS.note(max(0, time.time() - sight.happened_at.timestamp()))
        if topic in self._rooms and topic not in self._stale:
            self._memories[topic] = sight.memory


def _look(waits: Sequence[Wait], doubted: set[int | None]) -> tuple[Sight, set[int | None]]:
    sight = type(waits[0]).look(waits)
    valid = Token.objects.filter(pk__in=doubted).values_list("pk", flat=True) if doubted else ()
    return sight, doubted.difference(valid)
