"""Running Django, which stays synchronous, on a few fixed threads."""

import asyncio
import io
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, cast

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.core.cache import close_caches
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, reset_queries
from uvicorn._types import ASGISendCallable, HTTPScope

from conventions.refusals import Refusal
from games.api.waits import Wait
from matador_site.metrics import tally
from matador_site.serving.lanes import Lanes

Headers = list[tuple[bytes, bytes]]
Result = TypeVar("Result")

WAKE_UP_THREADS = 2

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

    async def send_head(self, send: ASGISendCallable, headers: Headers) -> None:
        tally.ANSWERS.add(self.status // 100)
        await send({"type": "http.response.start", "status": self.status, "headers": headers})

    async def send(self, send: ASGISendCallable) -> None:
        await self.send_head(send, self.headers)
        await send({"type": "http.response.body", "body": self.body})


class DjangoThreads:
    """Takes a whole request and gives a whole answer, so no thread ever waits for a client."""

    def __init__(self) -> None:
        self._django = WSGIHandler()
        # Closing the rate limits' file after every request would cost more than a move.
        request_finished.disconnect(close_caches)
        request_started.disconnect(close_old_connections)  # the last request's end has done it
        if not settings.DEBUG:
            request_started.disconnect(reset_queries)
        self._lanes = Lanes()
        # Apart, so that news is never queued behind password hashes or writers.
        self._readers = ThreadPoolExecutor(WAKE_UP_THREADS, thread_name_prefix="wake-up")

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
        job = partial(self._run, environ)
        if not refusal:
            try:
                return await self._lanes.run(scope, job)
            except Refusal as busy:
                environ[EARLY_REFUSAL] = busy
        return await self._lanes.refuse(job)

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
