"""A copy of the data that either kind of database, and any later release, can load.

The file is gzipped JSON lines: the migrations that were applied, then batches of rows. It is
restored at those migrations, and then migrated like any other database.
"""

import gzip
import os
import tempfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from conventions.bulk import insert_rows
from conventions.snapshots import snapshot

FORMAT = "matador-backup-1"
# Sessions, failed logins and wake-ups are not worth keeping.
APPS = ("players", "notices", "games", "leagues")
BATCH = 2000


class BackupError(Exception):
    pass


class Header(msgspec.Struct):
    format: str
    migrations: dict[str, str]


class Batch(msgspec.Struct):
    model: str
    fields: list[str]
    rows: list[Any]


def back_up(path: Path) -> int:
    """Gives the number of rows. The file appears whole, for its owner alone, or not at all."""
    rows = 0
    with tempfile.TemporaryDirectory(dir=path.parent) as folder, snapshot():
        header, draft = Header(FORMAT, _applied()), Path(folder) / "draft"
        if not header.migrations:
            raise BackupError("the database is empty. Check MATADOR_DATA_DIR and DATABASE_URL.")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with gzip.open(file, "wb", compresslevel=3) as packed:
                packed.write(msgspec.json.encode(header) + b"\n")
                for batch in _batches(header):
                    packed.write(msgspec.json.encode(batch) + b"\n")
                    rows += len(batch.rows)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return rows


def restore(path: Path) -> int:
    applied = _applied()
    if any(model._base_manager.exists() for model in _models(applied).values()):
        raise BackupError("the database is not empty. Restore into a new one, before serving it.")
    try:
        with gzip.open(path) as packed:
            header = msgspec.json.decode(packed.readline(), type=Header)
            known = MigrationExecutor(connection).loader.graph.nodes
            if header.format != FORMAT or any(
                node not in known for node in header.migrations.items()
            ):
                raise BackupError("this backup is from a later release. Upgrade first.")
            for app, name in header.migrations.items():
                call_command("migrate", app, name, verbosity=0)
            rows = _load(header, (msgspec.json.decode(line, type=Batch) for line in packed))
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
        raise BackupError("this is no backup, or it is damaged. Nothing was restored.") from None
    call_command("migrate", verbosity=0)
    return rows


def _applied() -> dict[str, str]:
    names = sorted(MigrationExecutor(connection).loader.applied_migrations)
    return {app: name for app, name in names if app in APPS}


def _models(migrations: dict[str, str]) -> dict[str, Any]:
    """As they were at those migrations, which may be older than this code."""
    apps = MigrationExecutor(connection).loader.project_state(list(migrations.items())).apps
    models = [
        model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy
    ]
    return {model._meta.label: model for model in models if model._meta.app_label in APPS}


def _batches(header: Header) -> Iterator[Batch]:
    for label, model in _models(header.migrations).items():
        fields = [field.attname for field in model._meta.fields]
        rows = model._base_manager.order_by().values_list(*fields).iterator(BATCH)
        while batch := list(islice(rows, BATCH)):
            yield Batch(label, fields, batch)


@transaction.atomic
def _load(header: Header, batches: Iterator[Batch]) -> int:
    models, rows = _models(header.migrations), 0
    for batch in batches:
        model = models[batch.model]
        readers = [model._meta.get_field(name).to_python for name in batch.fields]
        typed = (
            [read(value) for read, value in zip(readers, row, strict=True)] for row in batch.rows
        )
        insert_rows(model, batch.fields, typed)
        rows += len(batch.rows)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return rows
