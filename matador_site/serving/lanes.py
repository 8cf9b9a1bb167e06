"""Which threads serve a request, so that no crowd of slow ones holds up play."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar
from urllib.parse import parse_qsl

from uvicorn._types import HTTPScope

from conventions.refusals import BoardsBusy

Result = TypeVar("Result")

# In each web worker. Each thread keeps one database connection.
GENERAL_THREADS = 6
PLAY_THREADS = 2  # more would only take turns at the interpreter, and pay for every switch
BOARD_THREADS = 1
PLAY_QUEUE_SECONDS = 0.1
BOARD_QUEUE_SECONDS = 10

_PLAY = re.compile(r"/api/v1/matches/[^/]+/(moves|events)/?")
_BOARD = re.compile(r"(/api/v1)?/leaderboard/?")
_UNINDEXED = {"by", "period", "min_matches", "club"}
_DEFAULTS = {("by", "rating"), ("min_matches", "1")}


class Lanes:
    def __init__(self) -> None:
        self._general = ThreadPoolExecutor(GENERAL_THREADS, thread_name_prefix="django")
        self._play = ThreadPoolExecutor(PLAY_THREADS, thread_name_prefix="play")
        self._boards = ThreadPoolExecutor(BOARD_THREADS, thread_name_prefix="boards")

    async def run(self, scope: HTTPScope, job: Callable[[], Result]) -> Result:
        if is_play(scope):
            try:
                return await _if_started(self._play.submit(job), PLAY_QUEUE_SECONDS)
            except TimeoutError:
                pass  # its threads are waiting for something, such as one match's lock
        elif _is_unindexed_board(scope):
            try:
                return await _if_started(self._boards.submit(job), BOARD_QUEUE_SECONDS)
            except TimeoutError:
                raise BoardsBusy from None
        return await self.run_anywhere(job)

    async def run_anywhere(self, job: Callable[[], Result]) -> Result:
        return await asyncio.wrap_future(self._general.submit(job))


async def _if_started(job: Future[Result], seconds: float) -> Result:
    """Gives up on a job that is still queued after that long."""
    loop = asyncio.get_running_loop()
    ended = asyncio.Event()
    job.add_done_callback(lambda _: loop.call_soon_threadsafe(ended.set))
    timer = loop.call_later(seconds, job.cancel)
    await ended.wait()
    timer.cancel()
    if job.cancelled():
        raise TimeoutError
    return job.result()


def is_play(scope: HTTPScope) -> bool:
    return bool(_PLAY.fullmatch(scope["path"]))


def _is_unindexed_board(scope: HTTPScope) -> bool:
    """Its cost grows with the site: see `Board.is_default`."""
    if not _BOARD.fullmatch(scope["path"]):
        return False
    query = set(parse_qsl(scope["query_string"].decode("latin-1")))
    return any(name in _UNINDEXED for name, _ in query - _DEFAULTS)
