"""Gives each member a club name, and folds accents in what is searched and sorted."""

from itertools import islice
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery

from players.names import search_text, sort_form


def fill_names(apps: Any, editor: Any) -> None:
    players, members, clubs = (
        apps.get_model("players", name).objects.using(editor.connection.alias)
        for name in ("Player", "Membership", "Club")
    )
    members.update(club_name=Subquery(players.filter(pk=OuterRef("player")).values("name")))
    for club in clubs.all():
        clubs.filter(pk=club.pk).update(sort_name=sort_form(club.name))
    rows = players.filter(deleted=False).values_list(
        "pk", "name", "account__username", "search_text"
    )
    changed = (
        players.model(pk=pk, search_text=text)
        for pk, name, username, stored in list(rows)
        if (text := search_text(name, username or "")) != stored
    )
    while batch := list(islice(changed, 500)):
        players.bulk_update(batch, ["search_text"])


class Migration(migrations.Migration):
    dependencies = [("players", "0002_club_names")]
    operations = [migrations.RunPython(fill_names, migrations.RunPython.noop)]
