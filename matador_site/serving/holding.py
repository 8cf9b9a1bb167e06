"""Answering a request that waits: a long poll, or a stream."""

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable

from matador_site.serving.threads import Answer
from matador_site.serving.timeouts import wait_at_most
from matador_site.serving.waiting import Waiter

KEEP_ALIVE_SECONDS = 15


async def departure(receive: ASGIReceiveCallable) -> None:
    """Returns when the client has gone."""
    while (await receive())["type"] != "http.disconnect":
        pass


async def long_poll(waiter: Waiter, nothing_new: Answer, seconds: float) -> Answer:
    await _sleep_until_woken(waiter, seconds)
    return nothing_new.with_body(waiter.updates[0].body) if waiter.updates else nothing_new


async def stream(waiter: Waiter, opening: Answer, send: ASGISendCallable) -> None:
    await opening.send_head(send)
    body, opening.body, more = opening.body, b"", True
    while True:
        await send({"type": "http.response.body", "body": body, "more_body": more})
        if not more:
            return
        await _sleep_until_woken(waiter, KEEP_ALIVE_SECONDS)
        body = b"".join(update.body for update in waiter.updates) or b": keep-alive\n\n"
        waiter.updates.clear()
        more = not waiter.dismissed


async def _sleep_until_woken(waiter: Waiter, seconds: float) -> None:
    await wait_at_most(seconds, waiter.woken)
    waiter.woken.clear()
