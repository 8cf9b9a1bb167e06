"""Queries that run on every move, where building the SQL would cost more than running it."""

from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet


def current_database() -> Any:
    """This thread's connection, which `django.db.connection` looks up for every attribute."""
    return connections[DEFAULT_DB_ALIAS]


class Lookup:
    """A `values_list` query with one value in it, which the ORM compiles only once."""

    def __init__(self, query: QuerySet[Any, Any]) -> None:
        self._compiler: Any = query.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, (_example,) = self._compiler.as_sql()
        self._sql = sql % "%(value)s"
        self._converters = self._compiler.get_converters([s[0] for s in self._compiler.select])

    def first(self, value: str | datetime) -> Any:
        database = current_database()
        if isinstance(value, datetime):
            value = database.ops.adapt_datetimefield_value(value)
        row = database.first_row(self._sql, {"value": value})
        return row and next(self._compiler.apply_converters([row], self._converters))
