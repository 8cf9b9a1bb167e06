"""Describing a route for the OpenAPI schema."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import new_class
from typing import Any, TypeVar, get_args, get_origin

from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse, extend_schema
from msgspec import Struct
from rest_framework.serializers import Serializer

from conventions.api.errors import ErrorResponse
from conventions.api.fields import Body
from conventions.api.pages import Page
from conventions.api.repeats import IDEMPOTENCY_KEY, idempotent
from conventions.refusals import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Any])


def operation(
    name: str,
    summary: str,
    *,
    answers: Mapping[Any, type[Struct] | OpenApiResponse | None],
    body: type[Body] | None = None,
    query: type[Serializer[Any]] | None = None,
    headers: Sequence[OpenApiParameter] = (),
    refusals: Sequence[type[Refusal]] = (),
    examples: Mapping[str, object] | None = None,
    example_answer: object = None,
    once: bool = False,
) -> Callable[[Handler], Handler]:
    """`refusals` are the route's own; the schema adds those that any route can give.

    With `once`, the route honours Idempotency-Key.
    """
    shown = [
        OpenApiExample(title, value, request_only=True) for title, value in (examples or {}).items()
    ]
    if example_answer is not None:
        shown.append(OpenApiExample("Example", example_answer, response_only=True))
    describe = extend_schema(
        operation_id=name,
        summary=summary,
        request=body,
        parameters=[*([query] if query else []), *headers, *([IDEMPOTENCY_KEY] if once else [])],
        responses={key: _named(shape) for key, shape in answers.items()}
        | error_responses(refusals),
        examples=shown,
    )
    return (lambda handler: describe(idempotent(handler))) if once else describe


@cache
def _named(shape: Any) -> Any:
    """The schema calls a `Page[Club]` a ClubPage."""
    is_page = get_origin(shape) is Page
    return new_class(f"{get_args(shape)[0].__name__}Page", (shape,)) if is_page else shape


def error_responses(refusals: Sequence[type[Refusal]]) -> dict[int, OpenApiResponse]:
    codes: dict[int, list[str]] = {}
    for refusal in refusals:
        codes.setdefault(refusal.status, []).append(f"`{refusal.code}`")
    return {
        status: OpenApiResponse(ErrorResponse, ", ".join(found)) for status, found in codes.items()
    }
