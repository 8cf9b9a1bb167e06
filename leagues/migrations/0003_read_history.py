"""Works out from the history who has left each club, and which forfeits a withdrawal made."""

from typing import Any

from django.db import migrations


def read_history(apps: Any, editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(editor.connection.alias)

    merged = rows("players.Player").exclude(merged_into=None).values_list("pk", "merged_into")
    kept = {str(gone): str(into) for gone, into in merged}
    changes = rows("leagues.Change").order_by("pk")

    for change in changes.filter(action="member_removed"):
        (pk,) = change.players
        player = rows("players.Player").get(pk=kept.get(pk, pk))
        who = {"club_id": change.club_id, "player_id": player.pk}
        if not player.deleted and not rows("players.Membership").filter(**who).exists():
            left = {"club_name": player.name, "left_by_itself": change.by_id == player.pk}
            rows("players.FormerMember").update_or_create(**who, defaults=left)

    typed = {
        (change.league_id, change.facts["round"], kept.get(pk, pk)): change.facts["after"][
            "outcome"
        ]
        for change in changes.filter(action="result").iterator()
        for pk in change.players
    }
    gone = rows("leagues.Side").filter(
        absent=True, entry__withdrawn=True, fixture__outcome="forfeit"
    )
    for fixture, league, number, player in list(
        gone.values_list("fixture", "round__league", "round__number", "entry__player")
    ):
        outcome = typed.get((league, number, str(player)))
        if outcome != "forfeit":
            before = "postponed" if outcome == "postponed" else "pending"
            rows("leagues.Fixture").filter(pk=fixture).update(but_for_withdrawal=before)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0002_ways_back"), ("players", "0003_fill_names")]
    operations = [migrations.RunPython(read_history, migrations.RunPython.noop)]
