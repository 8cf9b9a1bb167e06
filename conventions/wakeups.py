"""Telling waiting clients, in any process on any machine, to look again."""

from django.db import connection

from conventions.models import WakeUp

CHANNEL = "matador"
EVERYTHING = "*"
ROWS_KEPT = 1000


def wake(*topics: object) -> None:
    """Heard only if, and when, the transaction commits. A topic is usually an id."""
    message = " ".join(map(str, topics))
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(f"INSERT INTO {WakeUp._meta.db_table} (topics) VALUES (%s)", [message])
        else:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, message])


def logout_topic(player_id: object) -> str:
    return f"logout:{player_id}"


def forget_old_wakeups() -> bool:
    if newest := WakeUp.objects.order_by("pk").last():
        WakeUp.objects.filter(pk__lte=newest.pk - ROWS_KEPT).delete()
    return False
