from typing import Any

from django.db import migrations


def from_the_next_leagues(apps: Any, _editor: Any) -> None:
    """An entry went to wherever it is in the finals or next season, whatever the table says now."""
    for competition in apps.get_model("leagues", "Competition").objects.all():
        leagues = apps.get_model("leagues", "League").objects
        own = leagues.filter(competition=competition)
        if own.filter(role__in=["finals", "plate"]).exists():
            _mark_groups(own.filter(role="group"), own.filter(role="finals"))
        elif following := list(leagues.filter(competition__previous=competition)):
            _mark_divisions(own.filter(role="division"), following)


def _mark_groups(groups: Any, finals: Any) -> None:
    """One that was drawn, and then taken out of the finals by hand, has given its place up."""
    drawn = set[str]()
    for league in finals:
        for change in league.changes.filter(action="entered"):
            drawn.update(change.players, change.facts.get("teams", ()))
    for entry, league in _followed(groups, finals):
        if league:
            _mark(entry, "through")
        elif (entry.name or str(entry.player_id)) in drawn:
            _mark(entry, "out")


def _mark_divisions(divisions: Any, following: Any) -> None:
    positions = {league.pk: league.position for league in divisions}
    for entry, league in _followed(divisions, following):
        if league:
            step = positions.get(league.previous_id, league.position) - positions[entry.league_id]
            _mark(entry, "up" if step < 0 else "down" if step else "")
        elif not entry.withdrawn:
            _mark(entry, "out")


def _followed(leagues: Any, later: Any) -> list[tuple[Any, Any]]:
    """Gives each entry with the later league that has its name, or else most of its players."""
    where: dict[object, Any] = {}
    for league in later:
        for entry in league.entries.prefetch_related("squad").order_by("-withdrawn"):
            for key in filter(None, [entry.name, *_players(entry)]):
                if key not in where or not entry.withdrawn:
                    where[key] = league
    followed = []
    for league in leagues:
        for entry in league.entries.prefetch_related("squad"):
            players = _players(entry)
            found = [where[pk] for pk in players if pk in where]
            most = max(found, key=found.count) if 2 * len(found) >= len(players) > 0 else None
            followed.append((entry, where.get(entry.name, most)))
    return followed


def _players(entry: Any) -> list[Any]:
    squad = (place.player_id for place in entry.squad.all())
    return [pk for pk in (entry.player_id, entry.partner_id, *squad) if pk]


def _mark(entry: Any, moved: str) -> None:
    entry.moved = moved
    entry.save(update_fields=["moved"])


class Migration(migrations.Migration):
    dependencies = [("leagues", "0015_entry_moved")]
    operations = [migrations.RunPython(from_the_next_leagues, migrations.RunPython.noop)]
