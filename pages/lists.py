"""Searching and paging a list on a public page."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.translation import gettext as _

from conventions.paging import Pager, Slice
from conventions.refusals import Invalid

LONGEST_SEARCH = 200


def search_in(request: HttpRequest) -> str:
    return request.GET.get("search", "")[:LONGEST_SEARCH].strip()


def number_in(request: HttpRequest, name: str, default: int) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 6 else default


def page_of(request: HttpRequest, pager: Pager, limit: int, parameter: str) -> Slice[Any]:
    """`parameter` carries the cursor, so that one page can have several lists."""
    with cursor_errors_in_plain_words():
        return pager.page(limit, request.GET.get(parameter))


def part_of(request: HttpRequest, rows: Sequence[Any], limit: int, parameter: str) -> Slice[Any]:
    """Does the same for a list that is in memory. Its cursors are the numbers of its pages."""
    page = Paginator(rows, limit).get_page(request.GET.get(parameter))
    following = str(page.number + 1) if page.has_next() else None
    return Slice(list(page), following, str(page.number - 1) if page.has_previous() else None)


@contextmanager
def cursor_errors_in_plain_words() -> Iterator[None]:
    """The pager's own message is written for programmers."""
    try:
        yield
    except Invalid:
        raise Invalid(_("This link to a page of the list is cut short or out of date.")) from None
