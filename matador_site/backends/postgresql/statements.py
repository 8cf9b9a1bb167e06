"""Running a statement through libpq alone, which skips the Python of two layers of cursors."""

from collections.abc import Mapping, Sequence
from typing import Any

import psycopg
from psycopg.adapt import Transformer
from psycopg.errors import error_from_result
from psycopg.pq import ExecStatus
from psycopg.pq.abc import PGresult


class Statement:
    """Its values are sent apart from it, as text. With a `name`, the server keeps its plan."""

    def __init__(
        self, connection: psycopg.Connection[Any], sql: str, keys: Sequence[str], name: str | None
    ) -> None:
        self._pgconn, self._keys, self._name = connection.pgconn, keys, name and name.encode()
        self._sql = (sql % {key: f"${number}" for number, key in enumerate(keys, 1)}).encode()
        self._reader, self._knows_types = Transformer(connection), False
        if self._name:
            self._checked(self._pgconn.prepare(self._name, self._sql))

    def first_row(self, values: Mapping[str, Any]) -> tuple[Any, ...] | None:
        texts: Any = [None if values[k] is None else str(values[k]).encode() for k in self._keys]
        if b"\0" in b"".join(filter(None, texts)):  # libpq would cut the text short there
            raise psycopg.DataError("PostgreSQL's text cannot hold a NUL.")
        result = self._checked(
            self._pgconn.exec_prepared(self._name, texts)
            if self._name
            else self._pgconn.exec_params(self._sql, texts)
        )
        if not result.ntuples:
            return None
        self._reader.set_pgresult(result, set_loaders=not self._knows_types)
        self._knows_types = True
        return self._reader.load_row(0, tuple)

    def _checked(self, result: PGresult) -> PGresult:
        if result.status in (ExecStatus.TUPLES_OK, ExecStatus.COMMAND_OK):
            return result
        error = error_from_result(result)
        # With no code it is libpq's own, and means that the connection has gone.
        raise error if error.sqlstate else psycopg.OperationalError(str(error))
