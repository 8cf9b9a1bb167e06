"""Answering a request that waits: a long poll, or a stream."""

import asyncio

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable

from matador_site.metrics import tally
from matador_site.serving.lobby import Waiter
from matador_site.serving.threads import Answer

KEEP_ALIVE_SECONDS = 15


async def dismiss_on_leaving(waiter: Waiter, receive: ASGIReceiveCallable) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    waiter.dismiss()


async def long_poll(waiter: Waiter, nothing_new: Answer, seconds: float) -> Answer:
    await _stirred(waiter, seconds)
    return nothing_new.with_body(waiter.updates[0].body) if waiter.updates else nothing_new


async def stream(waiter: Waiter, opening: Answer, send: ASGISendCallable) -> None:
    headers = opening.headers_without_length()
    tally.ANSWERS.add(opening.status // 100)
    await send({"type": "http.response.start", "status": opening.status, "headers": headers})
    body, opening.body, more = opening.body, b"", True
    while True:
        await send({"type": "http.response.body", "body": body, "more_body": more})
        if not more:
            return
        await _stirred(waiter, KEEP_ALIVE_SECONDS)
        body = b"".join(update.body for update in waiter.updates) or b": keep-alive\n\n"
        waiter.updates.clear()
        more = not waiter.dismissed


async def _stirred(waiter: Waiter, seconds: float) -> None:
    timer = asyncio.get_running_loop().call_later(seconds, waiter.stirred.set)
    await waiter.stirred.wait()
    timer.cancel()
    waiter.stirred.clear()
