"""The ASGI application."""

import asyncio
import signal
import threading
from contextlib import suppress
from time import monotonic
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope, Scope
from django.db import Error as DatabaseError

from conventions.lanes import Lane
from conventions.refusals import Refusal, TooManyWaiters
from games.services.clocks import keep_time
from matador_site.metrics import tally
from matador_site.routing import needs_of
from matador_site.serving import holding
from matador_site.serving.bodies import Bodies, ClientLeft
from matador_site.serving.listeners import listen
from matador_site.serving.threads import Answer, DjangoThreads
from matador_site.serving.waiting import WaitingClients

HEARTBEAT_SECONDS = 0.5


class Application:
    def __init__(self) -> None:
        self._bodies = Bodies()
        self._django = DjangoThreads()
        self._waiting = WaitingClients(self._django)

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        if scope["type"] == "lifespan":
            await self._run_lifespan(receive, send)
        elif scope["type"] == "http":
            with suppress(ClientLeft):
                await self._serve(scope, receive, send)

    async def _serve(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        needs = needs_of(scope["path"], scope["query_string"])
        try:
            body = await self._bodies.read(scope["path"], needs, receive)
        except Refusal as refusal:
            answer = await self._django.refuse(scope, refusal)
            answer.headers.append((b"connection", b"close"))
            return await answer.send(send)
        heard_before, began = self._waiting.heard, monotonic()
        answer = await self._django.answer(scope, needs.lane, body)
        if answer.status == 200 and scope["method"] == "POST" and needs.lane is Lane.PLAY:
            tally.MOVES.note(monotonic() - began)
        if answer.wait is None:
            return await answer.send(send)
        if not self._waiting.has_room(answer.wait):
            return await (await self._django.refuse(scope, TooManyWaiters())).send(send)
        waiter = self._waiting.enter(answer.wait, heard_before)
        watcher = asyncio.create_task(holding.dismiss_on_leaving(waiter, receive))
        try:
            if answer.wait.seconds is None:
                return await holding.stream(waiter, answer, send)
            late: Answer = await holding.long_poll(waiter, answer, answer.wait.seconds)
        finally:
            watcher.cancel()
            self._waiting.leave(waiter)
        if waiter.revoked:  # asked again, the view gives its usual 401
            late = await self._django.answer(scope, needs.lane)
        return await late.send(send)

    async def _run_lifespan(self, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        await receive()
        tasks = [asyncio.create_task(job) for job in (listen(self._waiting.hear), self._beat())]
        for number in (signal.SIGTERM, signal.SIGINT):
            self._dismiss_everyone_on(number)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in tasks:
            task.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    def _dismiss_everyone_on(self, number: signal.Signals) -> None:
        """ASGI tells an application that it is stopping only after every request has ended."""
        loop = asyncio.get_running_loop()
        stop_server = signal.getsignal(number)
        if not callable(stop_server) or threading.current_thread() is not threading.main_thread():
            return  # this server hears signals in some other way

        def stop(*arguments: Any) -> None:
            stop_server(*arguments)
            loop.call_soon_threadsafe(self._waiting.close)

        signal.signal(number, stop)

    async def _beat(self) -> None:
        while True:
            # A missed heartbeat counts as an outage, which pauses the clocks.
            with suppress(DatabaseError):
                await self._django.read(keep_time)
            await asyncio.sleep(HEARTBEAT_SECONDS)
