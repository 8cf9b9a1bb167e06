"""Every format, by name, in the order in which an organiser is offered them."""

from leagues.formats.base import LeagueFormat
from leagues.formats.knockout import Knockout
from leagues.formats.round_robin import RoundRobin
from leagues.formats.swiss import Swiss
from leagues.formats.tables import AtTables

USUAL_FOR_FINALS = Knockout.name
FORMATS: dict[str, LeagueFormat] = {}


def format_for(name: str, has_partners: bool) -> LeagueFormat:
    return (has_partners and FORMATS[name].with_partners) or FORMATS[name]


def register(format: LeagueFormat) -> None:
    FORMATS[format.name] = format


for _format in (RoundRobin(), Swiss(), Knockout(), AtTables()):
    register(_format)
