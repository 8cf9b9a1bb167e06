"""What the two import commands share."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from conventions.refusals import Refusal
from leagues.services.imports import Plan
from leagues.spreadsheets.sources import DATE_ORDERS, ENCODINGS, MAX_BYTES, BadFile, Source
from players.models import Account


class ImportCommand(BaseCommand):
    target: str

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", metavar=self.target)
        parser.add_argument("file", metavar="FILE", type=Path, help="xlsx, ods or CSV")
        parser.add_argument(
            "--dry-run", action="store_true", help="show each row, and save nothing"
        )
        parser.add_argument("--encoding", choices=ENCODINGS, help="for a CSV whose own is unclear")
        parser.add_argument("--dates", choices=DATE_ORDERS, help="for dates such as 01/02/2027")
        parser.add_argument("--sheet", help="for a workbook with several lists")

    def run(self, account: Account, target: str, source: Source, dry_run: bool) -> Plan:
        raise NotImplementedError

    def handle(self, *args: Any, target: str, file: Path, dry_run: bool, **options: Any) -> None:
        account = Account.objects.filter(is_superuser=True).order_by("pk").first()
        if account is None:
            raise CommandError("the history needs a superuser to name. Run `matador serve` once.")
        try:
            with file.open("rb") as opened:
                source = Source(
                    opened.read(MAX_BYTES + 1),
                    options["encoding"],
                    options["dates"],
                    options["sheet"],
                )
            plan = self.run(account, target, source, dry_run)
        except OSError as error:
            raise CommandError(f"cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except BadFile as bad:
            advice = [f"Settle it with --{bad.choice}."] if bad.choice else []
            raise CommandError(
                "\n".join(["nothing was imported.", *map(str, bad.problems), *advice])
            ) from None
        for row in plan.rows if dry_run else ():
            self.stdout.write(f"{row.verb}: {row.text}")
        for remark in plan.table.notes:
            self.stderr.write(str(remark))
        self.stdout.write(f"{plan.summary}{' Nothing was saved.' if dry_run else ''}")
