"""Reading and writing many rows, without the cost of an object for each value."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from operator import attrgetter
from typing import Any, NewType

from django.db import connections
from django.db.models import (
    AutoField,
    BooleanField,
    Field,
    FloatField,
    IntegerField,
    Model,
    TextField,
    UUIDField,
)
from django.db.models.functions import Cast

# An id as the database writes it. Filters and `insert_rows` take it as it is.
RawId = NewType("RawId", str)

ROWS_A_STATEMENT = 500  # SQLite takes 32,766 values


def raw_id(column: str) -> Cast:
    return Cast(column, TextField())


def insert_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Several times faster than `bulk_create`."""
    connection = connections["default"]
    quote, columns = connection.ops.quote_name, _columns(model, fields)
    names = ", ".join(quote(str(field.column)) for field in columns)
    target, ready = f"{quote(model._meta.db_table)} ({names})", _for_database(columns, rows)
    if connection.vendor == "sqlite":
        _in_batches(f"INSERT INTO {target} {{}}", ready)
    elif first := next(ready, None):
        with (
            connection.cursor() as cursor,
            connection.wrap_database_errors,
            cursor.cursor.copy(f"COPY {target} FROM STDIN") as copy,
        ):
            for row in chain([first], ready):
                copy.write_row(row)


def insert_objects(objects: Sequence[Model]) -> None:
    """New ones, of one model. An id that the database chooses is not read back."""
    if not objects:
        return
    model = type(objects[0])
    fields = [field for field in model._meta.fields if not isinstance(field, AutoField)]
    for field in fields:
        for new in objects if getattr(field, "auto_now_add", False) else ():
            field.pre_save(new, add=True)
    names = [field.attname for field in fields]
    insert_rows(model, names, map(attrgetter(*names), objects))
    for stored in objects:
        stored._state.adding, stored._state.db = False, "default"


def update_rows(
    model: type[Model], fields: Sequence[str], rows: Mapping[Any, Sequence[Any]]
) -> None:
    """By id. Far faster than `bulk_update`."""
    connection = connections["default"]
    quote, columns = connection.ops.quote_name, _columns(model, ["id", *fields])
    table = quote(model._meta.db_table)
    key, *changes = (
        f"{quote(str(field.column))} = CAST(new.column{number} AS {field.db_type(connection)})"
        for number, field in enumerate(columns, start=1)
    )
    statement = f"UPDATE {table} SET {', '.join(changes)} FROM ({{}}) new WHERE {table}.{key}"
    _in_batches(statement, _for_database(columns, ((pk, *row) for pk, row in rows.items())))


def _columns(model: type[Model], names: Sequence[str]) -> list["Field[Any, Any]"]:
    by_name = {field.attname: field for field in model._meta.fields}
    return [by_name[name] for name in names]


def _in_batches(statement: str, rows: Iterator[Sequence[Any]]) -> None:
    """Not `executemany`, which on SQLite waits for the interpreter's lock after every row."""
    with connections["default"].cursor() as cursor:
        while batch := list(islice(rows, ROWS_A_STATEMENT)):
            marks = f"({', '.join(['%s'] * len(batch[0]))})"
            values = f"VALUES {', '.join([marks] * len(batch))}"
            cursor.execute(statement.format(values), list(chain(*batch)))


def _for_database(
    columns: Sequence["Field[Any, Any]"], rows: Iterable[Sequence[Any]]
) -> Iterator[Sequence[Any]]:
    return zip(*map(_prepared, columns, zip(*rows, strict=True)), strict=True)


def _prepared(field: "Field[Any, Any]", values: Sequence[Any]) -> Sequence[Any]:
    kind = getattr(field, "target_field", field)
    is_raw_id = isinstance(kind, UUIDField) and isinstance(values[0], str)
    if is_raw_id or isinstance(kind, IntegerField | FloatField | BooleanField):
        return values
    connection = connections["default"]
    distinct = {id(value): value for value in values}  # neighbouring rows often share a value
    converted = {key: field.get_db_prep_save(value, connection) for key, value in distinct.items()}
    return [converted[id(value)] for value in values]
