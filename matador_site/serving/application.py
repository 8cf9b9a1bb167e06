"""The ASGI application."""

import asyncio
import signal
from contextlib import suppress
from time import monotonic
from typing import Any

from django.db import Error as DatabaseError
from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, HTTPScope, Scope

from conventions.refusals import Refusal, TooManyWaiters
from games.services.clocks import keep_time
from matador_site.metrics import tally
from matador_site.serving import holding
from matador_site.serving.bodies import Bodies, ClientLeft
from matador_site.serving.lanes import is_play
from matador_site.serving.listeners import listen
from matador_site.serving.lobby import Lobby
from matador_site.serving.threads import Answer, DjangoThreads

HEARTBEAT_SECONDS = 0.5


class Application:
    def __init__(self) -> None:
        self._bodies = Bodies()
        self._django = DjangoThreads()
        self._lobby = Lobby(self._django)

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "http":
            with suppress(ClientLeft):
                await self._serve(scope, receive, send)

    async def _serve(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        try:
            body = await self._bodies.read(scope, receive)
        except Refusal as refusal:
            answer = await self._django.answer(scope, refusal=refusal)
            answer.headers.append((b"connection", b"close"))
            return await answer.send(send)
        heard_before, began = self._lobby.heard, monotonic()
        answer = await self._django.answer(scope, body)
        if answer.status == 200 and scope["method"] == "POST" and is_play(scope):
            tally.MOVES.note(monotonic() - began)
        if answer.wait is None:
            return await answer.send(send)
        if not self._lobby.has_room(answer.wait):
            return await (await self._django.answer(scope, refusal=TooManyWaiters())).send(send)
        waiter = self._lobby.enter(answer.wait, heard_before)
        watcher = asyncio.create_task(holding.dismiss_on_leaving(waiter, receive))
        try:
            if answer.wait.seconds is None:
                return await holding.stream(waiter, answer, send)
            late: Answer = await holding.long_poll(waiter, answer, answer.wait.seconds)
        finally:
            watcher.cancel()
            self._lobby.leave(waiter)
        # Asked again, Django refuses the revoked token in its own words.
        return await (await self._django.answer(scope) if waiter.revoked else late).send(send)

    async def _live(self, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
        await receive()
        tasks = [asyncio.create_task(job) for job in (listen(self._lobby.hear), self._beat())]
        for number in (signal.SIGTERM, signal.SIGINT):
            self._close_lobby_on(number)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        for task in tasks:
            task.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    def _close_lobby_on(self, number: signal.Signals) -> None:
        """uvicorn tells an application that it is stopping only after every request has ended."""
        loop = asyncio.get_running_loop()
        stop_uvicorn: Any = signal.getsignal(number)

        def stop(*arguments: object) -> None:
            stop_uvicorn(*arguments)
            loop.call_soon_threadsafe(self._lobby.close)

        signal.signal(number, stop)

    async def _beat(self) -> None:
        while True:
            with suppress(DatabaseError):  # then the service is down, and the silence is true
                await self._django.read(keep_time)
            await asyncio.sleep(HEARTBEAT_SECONDS)
