"""How a view tells `matador serve` which threads should run it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from django.http import QueryDict

View = TypeVar("View")


class Lane(Enum):
    PLAY = auto()  # moves and their news
    GENERAL = auto()
    DESK = auto()  # the admin, whose imports may take as long as they need
    BOARDS = auto()  # leaderboards whose cost grows with the site


def served_in(lane: Lane | Callable[[QueryDict], Lane]) -> Callable[[View], View]:
    """For a view function or class. The lane may be chosen by a function of the query string."""

    def declare(view: View) -> View:
        view.lane = lane  # type: ignore[attr-defined]
        return view

    return declare


def takes_upload(view: View) -> View:
    """Its request's body may be larger, and slower to arrive, than a form's."""
    view.takes_upload = True  # type: ignore[attr-defined]
    return view
