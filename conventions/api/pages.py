"""The shape of every list."""

from collections.abc import Iterable
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.utils.urls import remove_query_param, replace_query_param

from conventions.paging import DEFAULT_LIMIT, MAX_LIMIT, Slice

Item = TypeVar("Item")


class PageQuery(serializers.Serializer[Any]):
    limit = serializers.IntegerField(
        min_value=1, default=DEFAULT_LIMIT, help_text=f"Rows a page; cut to {MAX_LIMIT}."
    )
    cursor = serializers.CharField(default=None, help_text="Set by `next` and `previous`.")

    def validate_limit(self, limit: int) -> int:
        return min(limit, MAX_LIMIT)


class Page(Struct, Generic[Item]):
    next: str | None
    previous: str | None
    results: list[Item]

    @classmethod
    def of(cls, request: Request, page: Slice[Any], results: Iterable[Item]) -> Self:
        url = remove_query_param(request.build_absolute_uri(), "around")
        return cls(
            next=page.next and replace_query_param(url, "cursor", page.next),
            previous=page.previous and replace_query_param(url, "cursor", page.previous),
            results=list(results),
        )
