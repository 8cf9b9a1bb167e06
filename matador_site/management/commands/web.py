from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from matador_site.serving.web import WebServer


class Command(BaseCommand):
    help = "Runs the web server alone, on a listening socket that it inherits."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("socket_fd", type=int)
        parser.add_argument("workers", type=int)

    def handle(self, *args: Any, socket_fd: int, workers: int, **options: Any) -> None:
        WebServer(socket_fd, workers).run()
