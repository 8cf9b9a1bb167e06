"""A move's own read and write, run by pgbench. Import it after Django is set up."""

import re
import subprocess
from pathlib import Path

import psycopg

from games.store.reading import read_statement
from games.store.writing import MOVE_ON_POSTGRESQL
from tests.support.postgresql import find_binaries

_PLAYED = '"played", {"seat": 0, "tile": "3-5", "end": "left", "exposes": 3}, null, null, ""'
_VALUES = {
    "match": "(SELECT match_id FROM bench_tables WHERE client = :client_id)",
    "deal": "(SELECT deal_id FROM bench_tables WHERE client = :client_id)",
    "read_version": ":version",
    "version": ":version + 1",
    "read_due_at": "due_at",
    "due_at": "now() + interval '1 day'",
    "bot_due_at": "NULL",
    "turn": "0",
    "moves": "moves",
    "at": "now()",
    "events": f"('[[' || :version + 1 || ', {_PLAYED}]]')::jsonb",
    "wake_up": "'nobody'",
    **{f"player{seat}": "created_by_id" for seat in range(4)},
    **{f"name{seat}": "name" for seat in range(4)},
}


def pgbench(url: str, folder: Path, tables: int, seconds: int) -> list[float]:
    """Each move's milliseconds. It needs a match in play for each table, and spoils them."""
    with psycopg.connect(url) as connection:
        connection.execute(
            f"""CREATE TABLE IF NOT EXISTS bench_tables AS
            SELECT row_number() OVER () - 1 AS client, match_id, max(deal.id) AS deal_id
            FROM games_deal deal JOIN games_match game ON game.id = match_id
            WHERE status = 'playing' GROUP BY match_id LIMIT {tables}"""
        )
    read = read_statement("postgresql", False).replace("SELECT", "SELECT game.version,", 1)
    (script := folder / "move.sql").write_text(f"{read} \\gset\n{MOVE_ON_POSTGRESQL};" % _VALUES)
    options = ["-nl", "-Mprepared", f"-c{tables}", f"-T{seconds}", "-f", script.name]
    subprocess.check_output([find_binaries() / "pgbench", *options, url], cwd=folder)
    (log,) = folder.glob("pgbench_log.*")
    microseconds = re.findall(r"^\d+ \d+ (\d+)", log.read_text(), re.MULTILINE)
    log.unlink()
    return [int(time) / 1000 for time in microseconds]
