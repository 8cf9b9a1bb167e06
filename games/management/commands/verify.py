from typing import Any

from django.core.management import BaseCommand, CommandError

from games.queries.verifying import disagreements


class Command(BaseCommand):
    help = "Replays every stored deal, and names any that disagrees with its record."

    def handle(self, *args: Any, **options: Any) -> None:
        found = 0
        for disagreement in disagreements():
            self.stdout.write(disagreement)
            found += 1
        if found:
            raise CommandError(f"Disagreements found: {found}.")
        self.stdout.write("Every deal agrees with its record.")
