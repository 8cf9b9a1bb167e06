"""A model's columns in hand-written SQL. The model's own fields are the only list of them."""

import json
from collections.abc import Sequence
from datetime import datetime
from operator import itemgetter
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model

from games.models import Deal, Event, Match, Seat

Row = TypeVar("Row", bound=Model)

_TYPES = {"UUIDField": UUID | None, "DateTimeField": datetime | None, "BooleanField": bool | None}
_ON_SQLITE = {"JSONField": "json({})", "DateTimeField": "{} || 'Z'"}
_AS_STORED = "_as_stored"  # on each row: the values that the database has, to tell what changed


class Columns(Generic[Row]):
    def __init__(self, model: type[Row]) -> None:
        self._model, self.table = model, model._meta.db_table
        self._kinds = {
            field.attname: getattr(field, "target_field", field).get_internal_type()
            for field in model._meta.fields
        }
        self.names = tuple(self._kinds)
        self._values = itemgetter(*self.names)
        types = tuple(_TYPES.get(kind, Any) for kind in self._kinds.values())
        self.type: Any = tuple[types]  # type: ignore[valid-type]

    def as_json(self, table: str, vendor: str) -> str:
        """An array, which decodes as `type` and then goes to `build`."""
        array, forms = (
            ("json_array", _ON_SQLITE) if vendor == "sqlite" else ("json_build_array", {})
        )
        columns = (
            forms.get(kind, "{}").format(f'{table}."{name}"') for name, kind in self._kinds.items()
        )
        return f"{array}({', '.join(columns)})"

    def build(self, values: Sequence[Any]) -> Row:
        row = self._model.from_db(DEFAULT_DB_ALIAS, self.names, values)
        setattr(row, _AS_STORED, values)
        return row

    def values(self, row: Row) -> Sequence[Any]:
        """As `build` takes them."""
        values: Sequence[Any] = self._values(vars(row))
        return values

    def changes(self, row: Row) -> tuple[str, ...]:
        """The columns that were assigned new values. Editing JSON in place does not count."""
        now, before = self._values(vars(row)), getattr(row, _AS_STORED)
        if now == before:
            return ()
        return tuple(name for name, a, b in zip(self.names, now, before, strict=True) if a != b)

    def mark_stored(self, row: Row) -> None:
        setattr(row, _AS_STORED, self._values(vars(row)))

    def update_statement(self, names: Sequence[str]) -> str:
        """Its values are those of `parameters`. A further condition can follow it."""
        changes = ", ".join(f'"{name}" = %({self.table}_{name})s' for name in names)
        return f"UPDATE {self.table} SET {changes} WHERE id = %({self.table}_id)s"

    def parameters(self, database: Any, row: Row, names: Sequence[str]) -> dict[str, object]:
        return {
            f"{self.table}_{name}": self._for_database(database, name, getattr(row, name))
            for name in ("id", *names)
        }

    def as_object(self, database: Any, row: Row) -> dict[str, object]:
        """For a statement that takes its rows as JSON."""
        values = vars(row)
        return {
            name: values[name]
            if kind == "JSONField"
            else self._for_database(database, name, values[name])
            for name, kind in self._kinds.items()
        }

    def _for_database(self, database: Any, name: str, value: Any) -> object:
        match None if value is None else self._kinds[name]:
            case "JSONField":
                return json.dumps(value)
            case "UUIDField":
                return value.hex
            case "DateTimeField":
                return database.ops.adapt_datetimefield_value(value)
        return value


MATCH, SEAT, DEAL, EVENT = Columns(Match), Columns(Seat), Columns(Deal), Columns(Event)
