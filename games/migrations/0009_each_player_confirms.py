from typing import Any

from django.db import migrations


def ask_partners(apps: Any, schema_editor: Any) -> None:
    """On a sheet of no club that does not count yet, takes back what was agreed for a partner."""
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    events = apps.get_model("games", "Event").objects.using(schema_editor.connection.alias)
    agreed = seats.filter(
        confirmed=True,
        player__isnull=False,
        match__needs_confirmation=True,
        match__status__in=["unconfirmed", "cancelled"],
        match__finished_at=None,
        match__club=None,
        match__managed=False,
        match__rules__teams=True,
    )
    for seat in agreed.select_related("match"):
        match = seat.match
        own = events.filter(match=match, by=seat.player_id, number__gte=match.figures_version)
        if not own.exclude(type="cancelled").exists():
            seats.filter(pk=seat.pk).update(confirmed=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0008_keys_as_receipts")]

    operations = [migrations.RunPython(ask_partners, migrations.RunPython.noop)]
