"""Inserting many plain rows, several times faster than `bulk_create`."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connections
from django.db.models import Field, FloatField, IntegerField, Model


def insert_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    connection = connections["default"]
    by_name: dict[str, Field[Any, Any]] = {field.attname: field for field in model._meta.fields}
    columns = [by_name[name] for name in fields]
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(quote(str(c.column)) for c in columns)})"
    to_convert = [
        (index, column)
        for index, column in enumerate(columns)
        if not isinstance(column, IntegerField | FloatField)
    ]

    def prepared(row: Sequence[Any]) -> list[Any]:
        values = list(row)
        for index, column in to_convert:
            values[index] = column.get_db_prep_save(values[index], connection)
        return values

    ready = [prepared(row) for row in rows]
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(
                f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(columns))})", ready
            )
            return
        with (
            connection.wrap_database_errors,
            cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy,
        ):
            for row in ready:
                copy.write_row(row)
