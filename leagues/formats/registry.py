"""Every format, by name, in the order in which an organiser is offered them."""

from leagues.formats.base import LeagueFormat
from leagues.formats.knockout import Knockout
from leagues.formats.round_robin import RoundRobin
from leagues.formats.swiss import Swiss
from leagues.formats.tables import AtTables

FORMATS: dict[str, LeagueFormat] = {}


def register(format: LeagueFormat) -> None:
    FORMATS[format.name] = format


for _format in (RoundRobin(), Swiss(), Knockout(), AtTables()):
    register(_format)
