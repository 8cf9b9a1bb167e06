from typing import Any

from django.core.management import BaseCommand

from matador_site.serving.supervisor import Supervisor
from matador_site.serving.worker import PROCESSES


class Command(BaseCommand):
    help = "Runs the worker alone, until SIGTERM or Ctrl-C. Any number may run at once."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        Supervisor(PROCESSES).run_until_stopped()
