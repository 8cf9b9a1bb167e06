"""Each lane has threads of its own, so that no crowd of slow requests holds up play."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from conventions.lanes import Lane
from conventions.refusals import BoardsBusy, DatabaseAway
from matador_site.serving.timeouts import wait_at_most

Result = TypeVar("Result")

# In each web worker. Each thread keeps one database connection.
GENERAL_THREADS = 6
PLAY_THREADS = 2  # more would only take turns at the interpreter, and pay for every switch
BOARD_THREADS = 1
PLAY_QUEUE_SECONDS = 0.1
BOARD_QUEUE_SECONDS = 10
PLAY_ANSWER_SECONDS = 12  # longer than waiting out the limit on two locks
ANSWER_SECONDS = 30


class Lanes:
    def __init__(self) -> None:
        self._general = ThreadPoolExecutor(GENERAL_THREADS, thread_name_prefix="django")
        self._play = ThreadPoolExecutor(PLAY_THREADS, thread_name_prefix="play")
        self._boards = ThreadPoolExecutor(BOARD_THREADS, thread_name_prefix="boards")
        self._refusals = ThreadPoolExecutor(1, thread_name_prefix="refusals")

    async def run(self, lane: Lane, job: Callable[[], Result]) -> Result:
        """Raises a Refusal rather than wait for ever, as on a database that has stalled."""
        patience = None if lane is Lane.DESK else ANSWER_SECONDS
        if lane is Lane.PLAY:
            task, patience = self._play.submit(job), PLAY_ANSWER_SECONDS
            # Still queued: its threads are waiting for something, such as one match's lock.
            if not await _ends(task, PLAY_QUEUE_SECONDS) and task.cancel():
                task = self._general.submit(job)
        elif lane is Lane.BOARDS:
            task = self._boards.submit(job)
            if not await _ends(task, BOARD_QUEUE_SECONDS) and task.cancel():
                raise BoardsBusy
        else:
            task = self._general.submit(job)
        if not await _ends(task, patience):
            task.cancel()
            raise DatabaseAway
        return task.result()

    async def refuse(self, job: Callable[[], Result]) -> Result:
        """For wording a refusal, which needs no database and so is never stuck."""
        return await asyncio.wrap_future(self._refusals.submit(job))


async def _ends(task: Future[Result], seconds: float | None) -> bool:
    if not task.done():
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        task.add_done_callback(lambda _: loop.call_soon_threadsafe(woken.set))
        await wait_at_most(seconds, woken)
    return task.done()
