"""Reads from each stored match's events why it was cancelled, and who is invited."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef


def fill(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    rows("Seat").filter(match__status="waiting", player__isnull=False, joined=False).update(
        invited=True
    )
    events = rows("Event").filter(
        match=OuterRef("pk"), number=OuterRef("version"), type="cancelled"
    )
    by_the_clock = Exists(events.filter(by=None))
    unjoined = rows("Seat").filter(match=OuterRef("match"), player=OuterRef("by"), joined=False)
    for reason, conditions in [
        ("voided", [Exists(events.exclude(why=""))]),
        ("no_show", [by_the_clock, Exists(rows("Deal").filter(match=OuterRef("pk")))]),
        ("expired", [by_the_clock]),
        ("declined", [Exists(events.filter(Exists(unjoined)))]),
        ("cancelled", []),
    ]:
        unexplained = rows("Match").filter(status="cancelled", cancel_reason="")
        unexplained.filter(*conditions).update(cancel_reason=reason)


class Migration(migrations.Migration):
    dependencies = [("games", "0004_online")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
