from conventions.ids import read_id
from leagues.management.importing import ImportCommand
from leagues.services.team_import import TeamImporter
from leagues.spreadsheets.sources import Source
from players.models import Account


class Command(ImportCommand):
    help = "Imports a league's teams, with their squads, captains and venues. All or nothing."
    target = "LEAGUE_ID"
    layout = TeamImporter.layout
    example = "team=A"

    def importer(self, account: Account, target: str, source: Source) -> TeamImporter:
        return TeamImporter(account, read_id(target), source)
