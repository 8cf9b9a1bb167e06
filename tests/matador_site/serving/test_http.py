"""What HTTP clients expect of any server."""

import http.client
import json
from contextlib import closing

import pytest

from tests.support.people import PASSWORD, at
from tests.support.play import play_on, start

pytestmark = pytest.mark.any_database
H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}


@pytest.fixture
def ask(server):
    """Every request of a test goes down one connection."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=10)) as connection:
        connection.connect()
        connection.auto_open = False

        def ask(method, path, body=None, headers=()):
            headers = {"Content-Type": "application/json", **dict(headers)}
            connection.request(method, f"/api/v1{path}", body, headers)
            answer = connection.getresponse()
            return answer, answer.read()

        yield ask


@pytest.mark.parametrize("form", ["whole", "chunked"])
def test_a_request_for_http_2_keeps_its_body(ask, form):
    def body(**fields):
        text = json.dumps(fields).encode()
        return text if form == "whole" else iter([text[:5], text[5:]])

    answer, session = ask("POST", "/players/", body(username=f"h2c{form}", password=PASSWORD), H2C)
    assert answer.status == 201
    token = {"Authorization": f"Bearer {json.loads(session)['token']}"}
    assert json.loads(ask("PATCH", "/me/", body(name="Java"), H2C | token)[1])["name"] == "Java"
    assert json.loads(ask("GET", "/me/", None, H2C | token)[1])["name"] == "Java"


def test_head_on_a_stream_leaves_its_connection_usable(server, ask):
    match = start(*server.people(2))
    answer, body = ask("HEAD", at(match, "events"), None, {"Accept": "text/event-stream"})
    assert (answer.status, body, answer.headers["Content-Length"]) == (200, b"", None)
    assert ask("GET", at(match))[0].status == 200


@pytest.mark.parametrize("path", ["/rules/", "/matches/"])
def test_options_is_answered_as_allow_says(ask, path):
    answer, _ = ask("OPTIONS", path)
    assert (answer.status, "OPTIONS" in answer.headers["Allow"]) == (204, True)


def test_a_304_claims_no_length(server, ask):
    path = at(start(*server.people(2)))
    answer, _ = ask("GET", path, None, {"If-None-Match": ask("GET", path)[0].headers["ETag"]})
    assert (answer.status, answer.headers["Content-Length"]) == (304, None)


def test_only_large_answers_with_no_secret_are_compressed(server):
    people, visitor = server.people(2), server.visitor()
    events = at(play_on(start(*people), people), "events")
    public = [visitor.send("GET", events), visitor.http.get("/rules/")]
    others = [
        people[0].send("GET", events),
        people[0].send("GET", "/me/export/"),
        visitor.send("GET", events, headers={"Accept": "text/event-stream"}, params={"after": 0}),
        visitor.http.get("/admin/login/", params={"next": "/admin/" + "x" * 2000}),
    ]
    assert all(len(answer.content) > 4096 for answer in public + others)
    assert [answer.headers.get("Content-Encoding") for answer in public] == ["gzip"] * 2
    assert [answer.headers.get("Content-Encoding") for answer in others] == [None] * 4
    assert "Content-Encoding" not in visitor.http.get("/healthz").headers


def test_a_long_export_comes_in_pieces_and_whole(server):
    people = server.people(2)
    matches = [start(*people) for _ in range(250)]
    answer = people[0].send("GET", "/me/export/")
    assert answer.headers["Transfer-Encoding"] == "chunked"
    assert answer.json()["matches"] == [
        {"match": match, "events": people[0].events(match)} for match in matches
    ]
