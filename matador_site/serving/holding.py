"""Answering a request that waits: a long poll, or a stream."""

import asyncio
from contextlib import suppress

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable

from matador_site.serving.lobby import Waiter
from matador_site.serving.threads import Answer

KEEP_ALIVE_SECONDS = 15
SLOW_READER_SECONDS = 30


async def dismiss_on_leaving(waiter: Waiter, receive: ASGIReceiveCallable) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    waiter.dismiss()


async def long_poll(waiter: Waiter, nothing_new: Answer, seconds: float) -> Answer:
    await _stirred(waiter, seconds)
    return nothing_new.with_body(waiter.updates[0].body) if waiter.updates else nothing_new


async def stream(waiter: Waiter, opening: Answer, send: ASGISendCallable) -> None:
    headers = opening.headers_without_length()
    await send({"type": "http.response.start", "status": opening.status, "headers": headers})
    body, opening.body, more = opening.body, b"", True
    with suppress(TimeoutError):  # it has stopped reading, and can resume from its last event
        while True:
            async with asyncio.timeout(SLOW_READER_SECONDS):
                await send({"type": "http.response.body", "body": body, "more_body": more})
            if not more:
                return
            await _stirred(waiter, KEEP_ALIVE_SECONDS)
            body = b"".join(update.body for update in waiter.updates) or b": keep-alive\n\n"
            waiter.updates.clear()
            more = not waiter.dismissed


async def _stirred(waiter: Waiter, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await waiter.stirred.wait()
    waiter.stirred.clear()
