from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from games.models import Match
from tests.support.play import beat, start
from tests.support.worker import wait


@pytest.mark.both_databases
def test_why_a_stored_match_was_cancelled_is_read_from_its_events(anna, boris, root, time_machine):
    anna.do(anna.create(anna, boris), "cancel"), boris.do(anna.create(anna, boris), "cancel")
    root.do(beat(anna, boris), "void", {"reason": "A slip"}), beat(anna, boris)
    anna.create(anna, {}), start(anna, boris, turn_seconds=5)
    wait(time_machine, 8 * 24 * 3600)
    Match.objects.update(cancel_reason="")
    migration = import_module("games.migrations.0005_fill_cancel_reasons")
    migration.fill(apps, connection.schema_editor())
    reasons = Match.objects.order_by("created_at").values_list("cancel_reason", flat=True)
    assert list(reasons) == ["cancelled", "declined", "voided", "", "expired", "no_show"]
