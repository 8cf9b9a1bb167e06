from typing import get_args

from rest_framework.request import Request
from rest_framework.response import Response

from conventions.api.operations import operation
from conventions.api.views import Route
from games.api.shapes.matches import Presets
from games.engine.rules import Preset, preset_rules


class RulePresets(Route):
    @operation("listPresets", "List the presets, as they are for two seats", answers={200: Presets})
    def get(self, request: Request) -> Response:
        return Response(Presets([preset_rules(name, seats=2) for name in get_args(Preset)]))
