"""A model's columns in hand-written SQL. Rows are read as JSON, several tables at a time."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Generic
from uuid import UUID

from conventions.prepared import Stored, stored
from games.models import Deal, Event, Match, Seat

_TYPES = {"UUIDField": UUID | None, "DateTimeField": datetime | None, "BooleanField": bool | None}
_ON_SQLITE = {"JSONField": "json({})", "DateTimeField": "{} || 'Z'"}


class Columns(Generic[Stored]):
    def __init__(self, model: type[Stored]) -> None:
        self._model = model
        self._kinds = {
            field.attname: getattr(field, "target_field", field).get_internal_type()
            for field in model._meta.fields
        }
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

    def build(self, values: Sequence[Any]) -> Stored:
        return stored(self._model, zip(self._kinds, values, strict=True))

    def update(self, database: Any, row: Stored, only: Sequence[str] = ()) -> None:
        names = only or [name for name in self._kinds if name not in ("id", "match_id")]
        changes = ", ".join(f'"{name}" = %({name})s' for name in names)
        values = {name: self._to_store(database, row, name) for name in ("id", *names)}
        table = self._model._meta.db_table
        database.first_row(f"UPDATE {table} SET {changes} WHERE id = %(id)s", values)

    def _to_store(self, database: Any, row: Stored, name: str) -> object:
        value = getattr(row, name)
        match None if value is None else self._kinds[name]:
            case "JSONField":
                return json.dumps(value)
            case "UUIDField":
                return value.hex
            case "DateTimeField":
                return database.ops.adapt_datetimefield_value(value)
        return value


MATCH, SEAT, DEAL, EVENT = Columns(Match), Columns(Seat), Columns(Deal), Columns(Event)
