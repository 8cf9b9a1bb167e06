from typing import Any

from django.db import migrations
from django.db.models import F, OuterRef, Subquery
from django.db.models.functions import Coalesce


def from_the_history(apps: Any, _editor: Any) -> None:
    closings = apps.get_model("leagues", "Change").objects.filter(
        league=OuterRef("pk"), action="closed"
    )
    last = Subquery(closings.order_by("-pk").values("at")[:1])
    closed = apps.get_model("leagues", "League").objects.filter(status="closed")
    closed.update(closed_at=Coalesce(last, F("created_at")))


class Migration(migrations.Migration):
    dependencies = [("leagues", "0005_a_clubs_year")]
    operations = [migrations.RunPython(from_the_history, migrations.RunPython.noop)]
