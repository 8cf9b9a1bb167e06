"""Reads the API as one account, and asks again only where the answer could have changed."""

from django.db import connection
from django.test import Client
from django.utils import timezone


class Reader:
    """An answer follows from the day and from the rows that its queries found.

    Repeating those queries takes a tenth of the time of a request, so an answer is kept for as long
    as they find the same rows.
    """

    def __init__(self, token):
        self.client, self.kept = Client(headers={"Authorization": f"Bearer {token}"}), {}

    def __call__(self, path):
        """Returns the rows of a list, or else the whole answer."""
        queries, sources, answer = self.kept.get(path, ((), None, None))
        if sources != _sources(queries):
            queries = []

            def record(execute, sql, params, many, context):
                if sql.lstrip("( \n").startswith(("SELECT", "WITH")):
                    queries.append((sql, params))
                return execute(sql, params, many, context)

            with connection.execute_wrapper(record):
                answer = self._get(path)
            self.kept[path] = queries, _sources(queries), answer
        return answer

    def _get(self, path):
        answer = self.client.get(f"/api/v1{path}{'&' if '?' in path else '?'}limit=100")
        assert answer.status_code == 200, f"GET {path}: {answer.status_code} {answer.text}"
        found = answer.json()
        assert not ("results" in found and found.get("next"))
        return found.get("results", found.get("rows", found))


def _sources(queries):
    found = [timezone.now().date()]
    with connection.cursor() as cursor:
        for sql, params in queries:
            cursor.execute(sql, params)
            found.append(cursor.fetchall())
    return found
