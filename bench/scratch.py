"""A database for one benchmark run, which never touches the real one."""

import os
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection

from tests.support.postgresql import empty_database


@contextmanager
def scratch_url() -> Iterator[str]:
    """An empty database on DATABASE_URL's server, or "" for SQLite."""
    server = os.environ.get("DATABASE_URL")
    with empty_database(server) if server else nullcontext("") as url:
        yield url


@contextmanager
def scratch_django() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder, scratch_url() as url:
        os.environ.update(MATADOR_DATA_DIR=folder, DATABASE_URL=url, MATADOR_RATE_LIMITS="off")
        set_up_django()
        call_command("migrate", verbosity=0)
        print(f"Database: {connection.display_name}")
        yield
        connection.close()


def set_up_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "matador_site.settings"
    django.setup()


def median_ms(action: Callable[[], object], times: int = 41) -> float:
    def once() -> float:
        start = time.perf_counter()
        action()
        return (time.perf_counter() - start) * 1000

    return statistics.median(once() for _ in range(times))


def megabytes(pids: Iterable[int]) -> float:
    """Proportional set size, which counts once the pages that forked workers share."""
    maps = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    return sum(map(int, re.findall(r"^Pss:\s*(\d+)", maps, re.MULTILINE))) / 1024
