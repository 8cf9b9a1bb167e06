"""Finding a request's view before Django does, and what that view has declared about itself."""

from functools import lru_cache
from typing import NamedTuple

from django.http import QueryDict
from django.urls import Resolver404, ResolverMatch, resolve

from conventions.lanes import Lane


class Needs(NamedTuple):
    lane: Lane = Lane.GENERAL
    takes_upload: bool = False


@lru_cache(512)
def find_route(path: str) -> ResolverMatch:
    return resolve(path)


def is_api_path(path: str) -> bool:
    return path.startswith("/api/")


def with_slash(path: str) -> str:
    """Served, not redirected: many clients drop a body or a token on a redirect."""
    return f"{path}/" if is_api_path(path) and not path.endswith("/") else path


def needs_of(path: str, query: bytes) -> Needs:
    try:
        route = find_route(with_slash(path))
    except Resolver404:
        return Needs()
    view = getattr(route.func, "view_class", route.func)
    lane = getattr(view, "lane", Lane.DESK if route.app_name == "admin" else Lane.GENERAL)
    return Needs(
        lane(QueryDict(query)) if callable(lane) else lane, getattr(view, "takes_upload", False)
    )
