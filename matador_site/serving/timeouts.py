import asyncio


async def wait_at_most(seconds: float | None, event: asyncio.Event) -> None:
    """Sets the event itself when the time is up, which costs less than `asyncio.timeout`."""
    timer = None if seconds is None else asyncio.get_running_loop().call_later(seconds, event.set)
    await event.wait()
    if timer:
        timer.cancel()
