import io

from django.core.management import call_command


def stored():
    """All that the clubs and matches hold, for seeing that nothing has changed."""
    people = [f"players.{name}" for name in ("club", "membership", "formermember", "player")]
    call_command("dumpdata", "leagues", "games", *people, stdout=(dump := io.StringIO()))
    return dump.getvalue()
