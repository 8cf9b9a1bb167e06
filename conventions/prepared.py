"""Queries that run on every move, where building SQL and models would cost more than running it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState

Stored = TypeVar("Stored", bound=Model)


def current_database() -> Any:
    """This thread's connection, which `django.db.connection` looks up for every attribute."""
    return connections[DEFAULT_DB_ALIAS]


def stored(model: type[Stored], values: Iterable[tuple[str, Any]], **related: Model) -> Stored:
    """As the ORM would load it, but the way that pickle does: without `__init__`."""
    state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    state.fields_cache = related
    row = object.__new__(model)
    row.__dict__.update(values, _state=state)
    return row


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
