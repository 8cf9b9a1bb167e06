from typing import Any

from django.db import connections


def direct_connection() -> Any:
    """The one that does not go through PgBouncer, which breaks LISTEN and session locks."""
    return connections["direct" if "direct" in connections else "default"]
