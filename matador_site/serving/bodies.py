"""Reading a whole request body before Django is given a thread, so a stalled upload costs none."""

import asyncio

from django.conf import settings
from uvicorn._types import ASGIReceiveCallable, HTTPScope

from conventions.api.json import MAX_JSON_BYTES
from conventions.refusals import BodyTooLarge, BodyTooSlow

MAX_FORM_BYTES = 1024 * 1024
BODY_SECONDS = 15
IMPORT_SECONDS = 120


class ClientLeft(Exception):
    pass


async def read_body(scope: HTTPScope, receive: ASGIReceiveCallable) -> bytes:
    limit = MAX_JSON_BYTES if scope["path"].startswith("/api/") else MAX_FORM_BYTES
    seconds = BODY_SECONDS
    if scope["path"].startswith("/admin/") and scope["path"].endswith("/import/"):
        limit, seconds = settings.DATA_UPLOAD_MAX_MEMORY_SIZE, IMPORT_SECONDS
    body, size = bytearray(), 0
    try:
        async with asyncio.timeout(seconds):
            while True:
                message = await receive()
                if message["type"] != "http.request":
                    raise ClientLeft
                size += len(message["body"])
                # The excess is read and dropped: a client that is still sending hears no answer.
                if size <= limit:
                    body += message["body"]
                if not message["more_body"]:
                    break
    except TimeoutError:
        if size <= limit:
            raise BodyTooSlow(seconds=seconds) from None
    if size > limit:
        raise BodyTooLarge(limit=limit)
    return bytes(body)
