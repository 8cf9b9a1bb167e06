"""An ASGI request, as the WSGI environment that Django reads."""

import io
import re
import sys
from typing import Any

from asgiref.typing import HTTPScope


def as_environ(scope: HTTPScope, body: bytes) -> dict[str, Any]:
    host, port = scope["server"] or ("localhost", 80)
    root = scope.get("root_path", "")
    environ: dict[str, Any] = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": root.encode().decode("latin-1"),
        "PATH_INFO": scope["path"].removeprefix(root).encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": str(len(body)),  # a chunked body declares none
        "SERVER_NAME": host,
        "SERVER_PORT": str(port or 0),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": io.BytesIO(body),
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # WSGI spells `X_Forwarded_For` and `X-Forwarded-For` alike, and a proxy checks only one.
        if b"_" not in name:
            key, text = (
                "HTTP_" + name.decode("latin-1").upper().replace("-", "_"),
                value.decode("latin-1"),
            )
            joint = "; " if name == b"cookie" else ","
            environ[key] = f"{environ[key]}{joint}{text}" if key in environ else text
    if content_type := environ.pop("HTTP_CONTENT_TYPE", None):
        environ["CONTENT_TYPE"] = _without_charset(content_type)
    return environ


def _without_charset(content_type: str) -> str:
    """All is UTF-8. Django would try any codec named here, and fail before any middleware."""
    media_type, *parameters = content_type.split(";")
    return ";".join(
        [media_type, *(p for p in parameters if re.match(r"\s*boundary=", p, re.IGNORECASE))]
    )
