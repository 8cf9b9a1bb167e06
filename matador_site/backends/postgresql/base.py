import select
from collections.abc import Mapping
from typing import Any

from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus

from matador_site.backends.postgresql.statements import Statement

LOCK_SECONDS = 5  # as on SQLite: then the client has a 503, and its thread is free again


class DatabaseWrapper(base.DatabaseWrapper):
    """Each thread keeps its connection, and finds a dead one without asking the server."""

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        self._statements: dict[str, Statement] = {}
        return super().get_new_connection(conn_params)

    def init_connection_state(self) -> None:
        super().init_connection_state()
        if not self.settings_dict.get("BEHIND_PGBOUNCER"):  # which would lend it to strangers
            self.connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")

    def is_usable(self) -> bool:
        if self.errors_occurred or self.connection is None or self.connection.closed:
            return super().is_usable()
        # An idle connection has nothing to read until the server, or the network, hangs up.
        socket = select.poll()
        socket.register(self.connection.fileno(), select.POLLIN)
        return not socket.poll(0)

    def first_row(self, sql: str, values: Mapping[str, Any]) -> Any:
        """For the few statements that run on every move: each is planned once a connection."""
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        is_idle = self.connection.pgconn.transaction_status == TransactionStatus.IDLE
        if is_idle and not self.autocommit:  # psycopg has yet to send its BEGIN
            with self.cursor() as cursor:
                cursor.execute(sql, values)
                return cursor.fetchone() if cursor.description else None
        if self.queries_logged:
            self.queries_log.append({"sql": sql, "time": "0"})
        with self.wrap_database_errors:
            if sql not in self._statements:
                may_keep = not self.settings_dict.get("BEHIND_PGBOUNCER")
                name = f"matador_{len(self._statements)}" if may_keep else None
                self._statements[sql] = Statement(self.connection, sql, list(values), name)
            return self._statements[sql].first_row(values)
