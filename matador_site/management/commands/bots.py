import os
from typing import Any

from django.core.management import BaseCommand

from games.services.bots import Bots
from matador_site.serving.supervisor import StopRequest, end_with_supervisor
from matador_site.serving.worker import Job, repeat


class Command(BaseCommand):
    help = "Internal: the process in which the worker's bots think."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        stop = StopRequest()
        end_with_supervisor()
        os.nice(5)  # requests and clocks come first
        repeat(Job(Bots().move_due, 0.05), stop)
