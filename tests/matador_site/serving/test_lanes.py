import asyncio
import threading

import pytest

from conventions.refusals import BoardsBusy, DatabaseAway
from matador_site.routing import needs_of
from matador_site.serving import lanes

pytestmark = pytest.mark.any_database
MOVE = "/api/v1/matches/00000000-0000-0000-0000-000000000000/moves"


def served_beside(crowd, count, address):
    """Whether a request is served while that many others never end."""

    async def run():
        threads, release = lanes.Lanes(), threading.Event()

        def send(address, job):
            path, _, query = address.partition("?")
            return asyncio.create_task(threads.run(needs_of(path, query.encode()).lane, job))

        stuck = [send(crowd, release.wait) for _ in range(count)]
        try:
            return await asyncio.wait_for(send(address, lambda: True), 10)
        finally:
            release.set()
            await asyncio.gather(*stuck, return_exceptions=True)

    return asyncio.run(run())


@pytest.mark.parametrize(
    "crowd", ["/api/v1/leaderboard/?period=2027", "/leaderboard/?b%79=wins&by=rating&by=points"]
)
@pytest.mark.parametrize(
    "address", [MOVE, "/api/v1/matches/", "/leaderboard/?by=rating&period=&club=&cursor=x"]
)
def test_slow_boards_hold_up_nothing_else(crowd, address):
    assert served_beside(crowd, 50, address)


def test_a_crowd_of_logins_holds_up_no_move():
    assert served_beside("/api/v1/tokens/", 50, MOVE)


def test_moves_that_are_stuck_hold_up_no_other():
    assert served_beside(MOVE, lanes.PLAY_THREADS + 2, MOVE)


def test_a_board_that_has_queued_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(lanes, "BOARD_QUEUE_SECONDS", 0.2)
    with pytest.raises(BoardsBusy):
        served_beside("/leaderboard/?by=wins", 1, "/leaderboard/?by=points")


@pytest.mark.parametrize("address", [MOVE, "/healthz"])
def test_with_every_thread_stuck_a_request_is_refused_in_time(monkeypatch, address):
    monkeypatch.setattr(lanes, "PLAY_ANSWER_SECONDS", 0.3)
    monkeypatch.setattr(lanes, "ANSWER_SECONDS", 0.3)
    with pytest.raises(DatabaseAway):
        served_beside(address, 50, address)
