import json
from contextlib import contextmanager

from tests.support.people import at


@contextmanager
def streaming(person, match, headers=None, **params):
    """The messages of a match's stream, as (name, data); an event's name is its number."""
    token = {"Authorization": f"Bearer {person.token}"} if person.token else {}
    headers = {"Accept": "text/event-stream", **token, **(headers or {})}
    with person.http.stream(
        "GET", f"/api/v1{at(match, 'events')}", headers=headers, params=params
    ) as response:
        assert response.status_code in (200, 204), response.status_code
        yield messages(response.iter_lines())


def messages(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = value
        elif "data" in fields:
            yield fields.get("event") or int(fields["id"]), json.loads(fields["data"])
            fields = {}


def next_match(stream):
    return next(data for name, data in stream if name == "match")
