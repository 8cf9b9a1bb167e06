"""The measurements of bench.imports."""

from collections.abc import Callable
from functools import partial

from bench.scratch import median_ms
from leagues.clubs.clubs import create_club
from leagues.setup.leagues import create_league
from leagues.spreadsheets.importer import Importer
from leagues.spreadsheets.members.importer import MemberImporter
from leagues.spreadsheets.results.importer import ResultImporter
from leagues.spreadsheets.sources import Source
from leagues.spreadsheets.writing import Cell, as_csv, as_xlsx
from players.models import Account

TABLES = 100


def _run(kind: Callable[..., Importer], *arguments: object) -> None:
    kind(*arguments).run(dry_run=False)


def main() -> None:
    root = Account.objects.create_superuser("root", None)
    small: dict[str, float] = {}
    for size in (200, 2_000):
        members: list[list[Cell]] = [[f"Участник {n}", n, f"m{n}@example.org"] for n in range(size)]
        members.insert(0, ["name", "number", "email"])
        results: list[list[Cell]] = [
            [n // TABLES + 1, n % TABLES, TABLES + n * 7 % TABLES, 101, n % 90] for n in range(size)
        ]
        results.insert(0, ["round", "first", "second", "first_total", "second_total"])
        first, second = (
            create_club(root, f"{name}{size}", name, [root.player_id]) for name in "ab"
        )
        league = create_league(root, first, "League", format="swiss")
        for name, run in {
            "members, CSV": partial(_run, MemberImporter, root, first, Source(as_csv(members))),
            "members, xlsx": partial(_run, MemberImporter, root, second, Source(as_xlsx(members))),
            "results, CSV": partial(_run, ResultImporter, root, league.pk, Source(as_csv(results))),
        }.items():
            ms = median_ms(run, times=1)
            print(
                f"{size:6} {name:14} {ms / 1000:5.1f} s  "
                f"{ms / small.setdefault(name, ms):4.1f} times"
            )
