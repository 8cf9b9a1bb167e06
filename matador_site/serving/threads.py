"""Running Django, which stays synchronous, on a small fixed pool of threads."""

import asyncio
import io
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from uvicorn._types import ASGISendCallable, HTTPScope

from conventions.refusals import Refusal
from games.api.waits import Wait

Headers = list[tuple[bytes, bytes]]
Result = TypeVar("Result")

# The WSGI key by which Django learns of the ASGI layer's refusal, and words the answer.
EARLY_REFUSAL = "matador.refusal"


@dataclass
class Answer:
    status: int
    headers: Headers
    body: bytes
    wait: Wait | None = None

    def headers_without_length(self) -> Headers:
        return [header for header in self.headers if header[0] != b"content-length"]

    def with_body(self, body: bytes) -> "Answer":
        length = (b"content-length", b"%d" % len(body))
        return Answer(self.status, [*self.headers_without_length(), length], body)

    async def send(self, send: ASGISendCallable) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


class DjangoThreads:
    """Takes a whole request and gives a whole answer, so no thread ever waits for a client."""

    def __init__(self) -> None:
        self._django = WSGIHandler()
        self._pool = ThreadPoolExecutor(settings.REQUEST_THREADS, thread_name_prefix="django")
        # Apart, so that news is never queued behind password hashes or writers.
        self._readers = ThreadPoolExecutor(settings.WAKE_UP_THREADS, thread_name_prefix="wake-up")

    async def read(self, function: Callable[..., Result], *arguments: object) -> Result:
        def call() -> Result:
            try:
                return function(*arguments)
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._readers, call)

    async def answer(
        self, scope: HTTPScope, body: bytes = b"", refusal: Refusal | None = None
    ) -> Answer:
        # WSGI spells `X_Forwarded_For` and `X-Forwarded-For` alike, and a proxy checks only one.
        headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        request = cast(Any, {**scope, "headers": headers, "query_string": b""})
        environ: dict[str, Any] = {
            **build_environ(request, cast(Any, io.BytesIO(body))),
            "QUERY_STRING": scope["query_string"].decode("latin-1"),
            "CONTENT_LENGTH": str(len(body)),  # a chunked body declares none
            EARLY_REFUSAL: refusal,
        }
        if "CONTENT_TYPE" in environ:
            environ["CONTENT_TYPE"] = _without_charset(environ["CONTENT_TYPE"])
        return await asyncio.get_running_loop().run_in_executor(self._pool, self._run, environ)

    def _run(self, environ: dict[str, Any]) -> Answer:
        answer = Answer(500, [], b"")

        def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
            answer.status = int(status[:3])
            answer.headers = [
                (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
                for name, value in headers
            ]

        response: Any = self._django(environ, start_response)
        answer.wait = getattr(response, "wait", None)
        try:
            answer.body = b"".join(response)
        finally:
            response.close()
        return answer


def _without_charset(content_type: str) -> str:
    """All is UTF-8. Django would try any codec named here, and fail before any middleware."""
    media_type, *parameters = content_type.split(";")
    return ";".join(
        [media_type, *(p for p in parameters if re.match(r"\s*boundary=", p, re.IGNORECASE))]
    )
