"""Reading and writing many rows, without the cost of an object for each value."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NewType

from django.db import connections
from django.db.models import Field, FloatField, IntegerField, Model, TextField, UUIDField
from django.db.models.functions import Cast

# An id as the database writes it. Filters and `insert_rows` take it as it is.
RawId = NewType("RawId", str)


def raw_id(column: str) -> Cast:
    return Cast(column, TextField())


def insert_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Several times faster than `bulk_create`."""
    connection = connections["default"]
    by_name: dict[str, Field[Any, Any]] = {field.attname: field for field in model._meta.fields}
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(by_name[name].column)) for name in fields)
    target = f"{quote(model._meta.db_table)} ({names})"
    columns = list(zip(*rows, strict=True))
    if not columns:
        return
    prepared = (
        _prepared(by_name[name], values) for name, values in zip(fields, columns, strict=True)
    )
    ready = zip(*prepared, strict=True)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(
                f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", list(ready)
            )
            return
        with (
            connection.wrap_database_errors,
            cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy,
        ):
            for row in ready:
                copy.write_row(row)


def update_rows(
    model: type[Model], columns: Sequence[str], rows: Mapping[RawId, Sequence[float]]
) -> None:
    """For numbers, by id. Far faster than `bulk_update`."""
    connection = connections["default"]
    quote = connection.ops.quote_name
    changes = ", ".join(f"{quote(column)} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {changes} WHERE id = %s",
            [(*values, pk) for pk, values in rows.items()],
        )


def _prepared(field: "Field[Any, Any]", values: Sequence[Any]) -> Sequence[Any]:
    kind = getattr(field, "target_field", field)
    is_raw_id = isinstance(kind, UUIDField) and isinstance(values[0], str)
    if is_raw_id or isinstance(kind, IntegerField | FloatField):
        return values
    connection = connections["default"]
    distinct = {id(value): value for value in values}  # neighbouring rows often share a value
    converted = {key: field.get_db_prep_save(value, connection) for key, value in distinct.items()}
    return [converted[id(value)] for value in values]
