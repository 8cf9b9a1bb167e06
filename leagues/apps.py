from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LeaguesConfig(AppConfig):
    name = "leagues"
    verbose_name = _("Leagues")

    def ready(self) -> None:
        """These add themselves to the lists of the subjects below them as they are imported."""
        for module in ("entries.kinds", "fixtures.kinds", "competitions.corrections"):
            import_module(f"leagues.{module}")
