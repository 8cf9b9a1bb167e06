"""The limits on a connection that uvicorn does not set: on a request's head, and on reading."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_BYTES = 32 * 1024
HEAD_SECONDS = 15
SLOW_READER_SECONDS = 30


class Connection(HttpToolsProtocol):
    _head_timer: asyncio.TimerHandle | None = None
    _head_bytes = 0
    _in_body = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.transport = Outlet(transport, self.loop)  # type: ignore[assignment]
        self._head_timer = self.loop.call_later(HEAD_SECONDS, self.transport.close)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_head_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self._in_body:
            room = MAX_HEAD_BYTES - self._head_bytes
            self._head_bytes += min(len(data), room)
            super().data_received(data[:room])
            data = data[room:]
            if self._head_bytes == MAX_HEAD_BYTES and not self.transport.is_closing():
                self.send_400_response(f"The address and headers exceed {MAX_HEAD_BYTES} bytes.")
            elif self._head_bytes and not self._head_timer:
                self._head_timer = self.loop.call_later(HEAD_SECONDS, self.transport.close)
        if data and not self.transport.is_closing():
            super().data_received(data)

    def on_headers_complete(self) -> None:
        self._head_bytes, self._in_body = 0, True
        self._stop_head_timer()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._in_body = False
        super().on_message_complete()

    def _stop_head_timer(self) -> None:
        if self._head_timer:
            self._head_timer.cancel()
        self._head_timer = None


class Outlet:
    """A transport that sends a head and its body in one packet, and drops one who never reads."""

    def __init__(self, transport: asyncio.Transport, loop: asyncio.AbstractEventLoop) -> None:
        self._transport, self._loop = transport, loop
        self._held: list[bytes] = []
        self._is_watched = False
        self.is_closing = transport.is_closing

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._held:
            self._loop.call_soon(self._flush)
        self._held.append(data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        held, self._held = self._held, []
        if held and not self.is_closing():
            self._transport.write(b"".join(held))
            if not self._is_watched:
                self._watch()

    def _watch(self, unsent_before: int | None = None) -> None:
        unsent = self._transport.get_write_buffer_size()
        self._is_watched = unsent > 0
        if unsent_before is not None and unsent >= unsent_before:
            self._transport.abort()  # a stream can resume from its last event
        elif unsent:
            self._loop.call_later(SLOW_READER_SECONDS, self._watch, unsent)
