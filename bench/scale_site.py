"""The requests that bench.scale times. Each gives its milliseconds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bench.scratch import median_ms
from tests.support.people import at
from tests.support.play import start


class Site:
    def __init__(self, server: Any) -> None:
        self.server, self._people = server, server.people(2)
        self._match = start(*self._people)
        pages = ["/leaderboard/?limit=200"]
        while following := self._get(pages[-1])["next"]:
            pages.append(following.partition("/api/v1")[2])
        middle, last = (
            page.replace("limit=200", "limit=50") for page in (pages[len(pages) // 2], pages[-1])
        )
        player = self._get(middle)["results"][0]["player"]
        reads = {
            "the match list": "/matches/",
            "  of one player": f"/matches/?player={player}",
            "  of a rare status": "/matches/?status=playing",
            "  of a rare kind": "/matches/?kind=online&limit=5",
            "  with an open seat": "/matches/?open=true",
            "a player": f"/players/{player}/",
            "  their history": f"/players/{player}/history/",
            "the default board": "/leaderboard/",
            "  a middle page": middle,
            "  a last page": last,
            "  around a middling player": f"/leaderboard/?around={player}",
        }
        self.costs: dict[str, Callable[[], float]] = {
            "a move": self.move,
            "ending and rating a match": self._resign,
            **{name: partial(self.read, path) for name, path in reads.items()},
            "the front page": partial(_timed, partial(self._people[0].http.get, "/")),
            "a player's page": partial(
                _timed, partial(self._people[0].http.get, f"/players/{player}/")
            ),
        }

    def read(self, path: str) -> float:
        return _timed(partial(self._people[0].send, "GET", path))

    def move(self) -> float:
        if not self._match["table"]:
            self._match = start(*self._people)
        mover = self._people[self._match["table"]["turn"]]
        match = mover.see(self._match)
        body = {"version": match["version"], **match["table"]["legal_moves"][0]}
        milliseconds = _timed(partial(mover.send, "POST", at(match, "moves"), body))
        self._match = mover.see(match)
        return milliseconds

    def _resign(self) -> float:
        match = start(*self._people)
        return _timed(partial(self._people[0].send, "POST", at(match, "resign")))

    def _get(self, path: str) -> Any:
        return self._people[0].get(path)


def _timed(request: Callable[[], Any]) -> float:
    return median_ms(lambda: request().raise_for_status(), times=1)
