from django.db import connection
from django.test.utils import CaptureQueriesContext


def count_statements(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    framing = ("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE")
    return sum(not query["sql"].startswith(framing) for query in captured)
