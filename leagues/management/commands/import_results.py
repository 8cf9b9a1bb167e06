from conventions.ids import read_id
from leagues.management.importing import ImportCommand
from leagues.services.imports import Plan
from leagues.services.result_import import import_results
from leagues.spreadsheets.sources import Source
from players.models import Account


class Command(ImportCommand):
    help = "Imports results: round, first, second, first_total, second_total, date. All or nothing."
    target = "LEAGUE_ID"

    def run(self, account: Account, target: str, source: Source, dry_run: bool) -> Plan:
        return import_results(account, read_id(target), source, dry_run=dry_run)
