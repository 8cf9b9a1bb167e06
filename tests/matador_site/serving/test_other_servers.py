"""asgi.py and wsgi.py, and middleware that somebody adds."""

import sys

import httpx
import pytest

from tests.support.direct import person
from tests.support.play import WALL, as_body, start
from tests.support.postgresql import free_port
from tests.support.server import Server, eventually
from tests.support.streams import next_match, streaming

pytestmark = pytest.mark.any_database

COMMANDS = {
    "asgi": "-m uvicorn matador_site.asgi:application --port {port}",
    "wsgi": "-m gunicorn matador_site.wsgi --no-control-socket --bind 127.0.0.1:{port}",
}


@pytest.mark.parametrize(("kind", "heard"), [("asgi", [3, 4]), ("wsgi", [3])])
def test_a_move_is_made_and_only_asgi_holds_a_stream(tmp_path, kind, heard):
    server = Server(tmp_path, script=sys.executable).migrated()
    server.port = free_port()
    server.process = server.spawn(*COMMANDS[kind].format(port=server.port).split())

    def is_up():
        try:
            return server.visitor().http.get("/healthz").is_success
        except httpx.TransportError:
            return False

    try:
        eventually(is_up)
        anna, boris = server.people(2)
        match = start(anna, boris, walls=[WALL])
        with streaming(boris, match) as stream:
            versions = [next_match(stream)["version"]]
            assert anna.move(match, as_body("6-6 right 6"))["version"] == 4
            versions += [
                data["version"]
                for _, (name, data) in zip("ab", stream, strict=False)
                if name == "match"
            ]
            assert versions == heard
            server.stop()  # in good time, although a stream is open
    finally:
        server.kill()


def stamp(get_response):
    def stamped(request):
        response = get_response(request)
        response["X-Stamp"] = "seen"
        return response

    return stamped


class StampViews:
    def __init__(self, get_response):
        self.get_response = get_response

    def __call__(self, request):
        response = self.get_response(request)
        response["X-Stamp"] = getattr(request, "stamp", "missed")
        return response

    def process_view(self, request, *_):
        request.stamp = "seen"


@pytest.mark.parametrize(("name", "place"), [("stamp", 99), ("StampViews", 0), ("StampViews", 99)])
def test_added_middleware_sees_the_api(db, settings, name, place):
    added = list(settings.MIDDLEWARE)
    added.insert(place, f"{__name__}.{name}")
    settings.MIDDLEWARE = added
    answer = person().register("anna").send("PATCH", "/me", {"name": "Anna"})
    assert (answer.status_code, answer.headers["X-Stamp"]) == (200, "seen")
