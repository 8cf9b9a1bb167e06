"""The ASGI application."""

from uvicorn._types import ASGIReceiveCallable, ASGISendCallable, Scope

from conventions.refusals import Refusal
from matador_site.serving.bodies import BODY_REFUSAL, ClientLeft, read_body
from matador_site.serving.threads import DjangoThreads


class Application:
    def __init__(self) -> None:
        self._django = DjangoThreads()

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        if scope["type"] != "http":
            return
        try:
            body, extra = await read_body(scope, receive), {}
        except Refusal as refusal:
            body, extra = b"", {BODY_REFUSAL: refusal}
        except ClientLeft:
            return
        answer = await self._django.answer(scope, body, extra)
        if extra:
            answer.headers.append((b"connection", b"close"))
        await answer.send(send)
