from typing import Any

from django.core.management import BaseCommand

from matador_site.serving.supervisor import end_with_supervisor
from matador_site.serving.worker import run_worker


class Command(BaseCommand):
    help = "Runs the worker alone, until SIGTERM or Ctrl-C. Any number may run at once."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        end_with_supervisor()
        run_worker()
