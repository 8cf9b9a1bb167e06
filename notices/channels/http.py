from typing import TYPE_CHECKING, Any

from players.services.outbox import Undelivered

if TYPE_CHECKING:
    import requests

TIMEOUT_SECONDS = 10


def session() -> "requests.Session":
    """It follows no redirect, which could lead anywhere and would turn the POST into a GET."""
    import requests  # noqa: PLC0415

    made = requests.Session()
    made.hooks["response"].append(_refuse_redirect)
    return made


def _refuse_redirect(response: "requests.Response", **_options: Any) -> None:
    if 300 <= response.status_code < 400:
        raise Undelivered(f"HTTP {response.status_code}")


def require_success(response: "requests.Response") -> None:
    if not response.ok:
        raise Undelivered(f"HTTP {response.status_code}")
