from typing import Any

from django.core.management import BaseCommand

from matador_site.serving.worker import run_bots


class Command(BaseCommand):
    help = "Makes the bots' moves, and nothing else. `serve` and `worker` do this too."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        run_bots()
