"""Ids are random UUIDs to us and opaque strings to clients."""

from uuid import UUID

NO_SUCH_ID = UUID(int=0)


def read_id(text: str) -> UUID:
    """Text that is no id of ours is simply the id of nothing."""
    try:
        return UUID(text)
    except ValueError:
        return NO_SUCH_ID
