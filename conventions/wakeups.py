"""Telling waiting clients, in any process on any machine, to look again."""

from collections.abc import Iterable

from conventions.models import WakeUp
from conventions.prepared import Statement, current_database

CHANNEL = "matador"
EVERYTHING = "*"
ROWS_KEPT = 1000
MOST_TOPICS = 100  # in one wake-up, since PostgreSQL takes 8,000 bytes
_WAKE = {
    "sqlite": f"INSERT INTO {WakeUp._meta.db_table} (topics) VALUES (%(message)s)",
    "postgresql": f"SELECT pg_notify('{CHANNEL}', %(message)s)",
}


def wake_up_text(topics: Iterable[object], news: str = "") -> str:
    """`news` can spare a listener its read. Anyone who may connect can hear it, so no secrets."""
    return f"{' '.join(map(str, topics))}\n{news}"


def wake(*topics: object, news: str = "") -> None:
    """Heard only if, and when, the transaction commits. A topic is usually an id."""
    current_database().first_row(*wake_statement(topics, news))


def wake_statement(topics: Iterable[object], news: str = "") -> Statement:
    return _WAKE[current_database().vendor], {"message": wake_up_text(topics, news)}


def logout_topic(player_id: object) -> str:
    return f"logout:{player_id}"


def delete_old_wakeups() -> bool:
    if newest := WakeUp.objects.order_by("pk").last():
        WakeUp.objects.filter(pk__lte=newest.pk - ROWS_KEPT).delete()
    return False
