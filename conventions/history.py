from datetime import datetime
from typing import NamedTuple


class Line(NamedTuple):
    """One line of a "who changed what" table."""

    at: datetime
    who: str
    what: str
    why: str
