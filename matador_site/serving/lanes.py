"""Which threads serve a request, so that no crowd of slow ones holds up play."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar
from urllib.parse import parse_qsl

from uvicorn._types import HTTPScope

from conventions.refusals import BoardsBusy, DatabaseAway
from matador_site.serving.timeouts import wait_at_most

Result = TypeVar("Result")

# In each web worker. Each thread keeps one database connection.
GENERAL_THREADS = 6
PLAY_THREADS = 2  # more would only take turns at the interpreter, and pay for every switch
BOARD_THREADS = 1
PLAY_QUEUE_SECONDS = 0.1
BOARD_QUEUE_SECONDS = 10
PLAY_ANSWER_SECONDS = 12  # a wait for two locks, and then some
ANSWER_SECONDS = 30

_PLAY = re.compile(r"/api/v1/matches/[^/]+/(moves|events)/?")
_BOARD = re.compile(r"(/api/v1)?/leaderboard/?")
_UNINDEXED = {"by", "period", "min_matches", "club"}
_DEFAULTS = {("by", "rating"), ("min_matches", "1")}


class Lanes:
    def __init__(self) -> None:
        self._general = ThreadPoolExecutor(GENERAL_THREADS, thread_name_prefix="django")
        self._play = ThreadPoolExecutor(PLAY_THREADS, thread_name_prefix="play")
        self._boards = ThreadPoolExecutor(BOARD_THREADS, thread_name_prefix="boards")
        self._refusals = ThreadPoolExecutor(1, thread_name_prefix="refusals")

    async def run(self, scope: HTTPScope, job: Callable[[], Result]) -> Result:
        """Raises a Refusal rather than wait for ever, as on a database that has stalled."""
        patience = None if scope["path"].startswith("/admin/") else ANSWER_SECONDS
        if is_play(scope):
            task, patience = self._play.submit(job), PLAY_ANSWER_SECONDS
            # Still queued: its threads are waiting for something, such as one match's lock.
            if not await _ends(task, PLAY_QUEUE_SECONDS) and task.cancel():
                task = self._general.submit(job)
        elif _is_unindexed_board(scope):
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
        loop, stirred = asyncio.get_running_loop(), asyncio.Event()
        task.add_done_callback(lambda _: loop.call_soon_threadsafe(stirred.set))
        await wait_at_most(seconds, stirred)
    return task.done()


def is_play(scope: HTTPScope) -> bool:
    return bool(_PLAY.fullmatch(scope["path"]))


def _is_unindexed_board(scope: HTTPScope) -> bool:
    """Its cost grows with the site: see `Board.is_default`."""
    if not _BOARD.fullmatch(scope["path"]):
        return False
    query = set(parse_qsl(scope["query_string"].decode("latin-1")))
    return any(name in _UNINDEXED for name, _ in query - _DEFAULTS)
