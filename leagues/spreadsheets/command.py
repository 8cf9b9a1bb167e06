"""What the import commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import BaseCommand, CommandError

from conventions.refusals import Refusal
from leagues.spreadsheets import places
from leagues.spreadsheets.advice import advise
from leagues.spreadsheets.decoding import encoding_name
from leagues.spreadsheets.importer import Importer, Plan
from leagues.spreadsheets.layouts import Layout
from leagues.spreadsheets.proposals import Proposal
from leagues.spreadsheets.results.rows import SIDES, TOTALS
from leagues.spreadsheets.sources import (
    DATE_ORDERS,
    MAX_BYTES,
    MAX_ROWS,
    NEW,
    SEPARATORS,
    Answer,
    BadFile,
    Source,
)
from players.models import Account

Value = TypeVar("Value")

ONE_FOR_EACH_SIDE = {"player": SIDES, "total": TOTALS}


class ImportCommand(BaseCommand):
    target: str
    layout: Layout
    example: str  # of --column

    def add_arguments(self, parser: ArgumentParser) -> None:
        add, roles = parser.add_argument, ", ".join(self.layout.labels)
        add("target", metavar=self.target)
        add("file", metavar="FILE", type=Path, help="xlsx, ods, xls or CSV")
        add("--dry-run", action="store_true", help="show each row, and save nothing")
        add("--encoding", type=_as(encoding_name, "an encoding"), help="of a CSV, such as cp1250")
        add("--separator", choices=SEPARATORS, help="of a CSV")
        add("--sheet", help="its name")
        add("--header-row", type=_as(_header, "0, 3 or 3-4"), metavar="LINE", help="0 for none")
        add(
            "--column",
            type=_as(self._column, f"such as {self.example}, with one of: {roles}"),
            action="append",
            default=[],
            metavar="ROLE=A,B",
            help=f"what a column is: {roles}. Give it once for each role",
        )
        lines = _as(places.read_lines, "lines such as 3,7-9")
        for flag, text in ("--skip-rows", "such as 3,7-9"), ("--keep-rows", "take these too"):
            add(flag, type=lines, action="extend", default=[], metavar="LINES", help=text)
        add("--dates", choices=DATE_ORDERS, help="for dates such as 01/02/2027")
        add(
            "--same",
            type=_as(_answer, "such as “Orlov Ivan=7”"),
            action="append",
            default=[],
            metavar="NAME=NUMBER",
            help="the member whom a name in the file means, or NAME=new",
        )
        add("--take-offers", action="store_true", help="a name in a member's words is that member")

    def importer(self, account: Account, target: str, source: Source) -> Importer:
        raise NotImplementedError

    def handle(self, *args: Any, target: str, file: Path, dry_run: bool, **options: Any) -> None:
        account = Account.objects.filter(is_superuser=True).order_by("pk").first()
        if account is None:
            raise CommandError("the history needs a superuser to name. Run `matador serve` once.")
        chosen: list[str] = []
        proposal = Proposal()
        try:
            with file.open("rb") as opened:
                source = _source(opened.read(MAX_BYTES + 1), options)
            importer = self.importer(account, target, source)
            proposal = importer.plan.table.proposal
            chosen = list(_describe(proposal))
            plan = importer.run(dry_run)
        except OSError as error:
            raise CommandError(f"cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(refusal.detail) from None
        except BadFile as bad:
            advice = advise(bad.problems, proposal, self.layout)
            said = [*chosen, *map(str, bad.problems), *advice]
            raise CommandError("\n".join(["nothing was imported.", *said])) from None
        self._report(plan, chosen, dry_run)

    def _report(self, plan: Plan, chosen: list[str], dry_run: bool) -> None:
        for row in plan.rows if dry_run else ():
            self.stdout.write(f"{row.verb}: {row.text}")
        for line in (*chosen, *plan.table.notes):
            self.stderr.write(str(line), style_func=str)
        self.stdout.write(f"{plan.summary}{' Nothing was saved.' if dry_run else ''}")

    def _column(self, text: str) -> dict[str, list[int]]:
        role, letters = text.split("=")
        role, columns = role.strip().lower().replace("-", "_"), places.read_columns(letters)
        if role in ONE_FOR_EACH_SIDE and "first" in self.layout.columns:
            sides = ONE_FOR_EACH_SIDE[role][: len(columns)]
            return {side: [column] for side, column in zip(sides, columns, strict=True)}
        if role not in self.layout.columns:
            raise ValueError(role)
        return {role: columns}


def _as(read: Callable[[str], Value], expected: str) -> Callable[[str], Value]:
    def argument(text: str) -> Value:
        try:
            return read(text)
        except (ValueError, LookupError):
            raise ArgumentTypeError(f"“{text}” is not understood. Give {expected}.") from None

    return argument


def _header(text: str) -> list[int]:
    lines = [] if text.strip() in ("0", "none") else sorted(places.read_lines(text))
    if lines[2:]:
        raise ValueError(text)
    return lines


def _answer(text: str) -> tuple[str, Answer]:
    name, answer = text.rsplit("=", 1)
    return name.strip(), NEW if answer.strip() == NEW else int(answer.strip(" #"))


def _source(content: bytes, options: dict[str, Any]) -> Source:
    return Source(
        content,
        **{name: options[name] for name in ("encoding", "dates", "sheet", "separator")},
        header=options["header_row"],
        columns={role: used for given in options["column"] for role, used in given.items()},
        skip_rows=frozenset(options["skip_rows"]),
        keep_rows=frozenset(options["keep_rows"]),
        same=dict(options["same"]),
        notes_unused_answers=True,
        most_rows=MAX_ROWS,
        most_results=MAX_ROWS,
        takes_offers=options["take_offers"],
        round=options.get("round", ""),
        adds_members=options.get("add_members", False),
    )


def _describe(proposal: Proposal) -> Iterator[str]:
    """In the words of the flags that would change it."""
    if proposal.sheets:
        yield f"Sheet: {proposal.sheet.name}"
    elif proposal.encoding:
        yield f"Encoding: {proposal.encoding}. Separator: {proposal.separator or 'as declared'}."
    yield f"Header row: {places.write_lines(proposal.header) or 'none'}"
    for role, used in sorted(proposal.columns.items(), key=lambda item: item[1][0]):
        titles = ", ".join(filter(None, ("".join(proposal.titles[n : n + 1]) for n in used)))
        yield f"Column {role}={places.write_columns(used)}{titles and f' ({titles})'}"
