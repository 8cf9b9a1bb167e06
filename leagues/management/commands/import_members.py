from leagues.management.importing import ImportCommand
from leagues.services.imports import Plan
from leagues.services.member_import import import_members
from leagues.spreadsheets.sources import Source
from players.models import Account
from players.queries.clubs import get_club


class Command(ImportCommand):
    help = "Imports a club's members: name, and optionally number and email. All or nothing."
    target = "CLUB_SLUG"

    def run(self, account: Account, target: str, source: Source, dry_run: bool) -> Plan:
        return import_members(account, get_club(target), source, dry_run=dry_run)
