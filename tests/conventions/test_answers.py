import pytest
from django.db import OperationalError

from games import store
from tests.support.direct import openapi, person, validator
from tests.support.people import at, refusal


@pytest.mark.parametrize(
    "path",
    [
        "/nothing/",
        "/api/v2/",
        "/matches/nonsense/",
        "/players/6f1c0f0e-5d0b-4a53-9a0e-3c1f6f7b2a11/",
    ],
)
def test_a_missing_thing_has_the_error_shape(visitor, path):
    assert visitor.refused("GET", path) == "404 not_found"


def test_methods(anna, visitor):
    assert visitor.refused("POST", "/nothing/") == "404 not_found"
    assert anna.refused("PUT", "/rules/") == "405 method_not_allowed"
    assert visitor.send("POST", "/matches/").headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize("header", ["Bearer", "Bearer wrong", "Basic YTpi", "Bearer a b"])
@pytest.mark.parametrize("path", ["/leaderboard/", "/schema/", "/docs/"])
def test_a_wrong_token_is_always_401(visitor, path, header):
    assert (
        visitor.refused("GET", path, headers={"Authorization": header})
        == "401 authentication_failed"
    )


def test_the_last_slash_is_optional(anna):
    assert anna.expect(201, "POST", "/matches", {"seats": [{"player": anna.id}, {}]})


@pytest.mark.parametrize(
    ("error", "expected"),
    [(KeyError("6-6"), "500 error"), (OperationalError("6-6"), "503 database_unavailable")],
)
def test_a_fault_has_the_error_shape_and_tells_nothing(anna, monkeypatch, error, expected):
    def fail(match_id):
        raise error

    match = anna.create(anna, {})
    monkeypatch.setattr(store, "load", fail)
    response = person(raise_request_exception=False).send("GET", at(match))
    assert (refusal(response), response.json()["type"]) == (expected, "server_error")
    assert "6-6" not in response.text
    assert ("Retry-After" in response.headers) == expected.startswith("503")


def test_cors(visitor, settings):
    origin = {"Origin": "https://app.example"}
    asked = visitor.send(
        "OPTIONS", "/matches/", headers={**origin, "Access-Control-Request-Method": "POST"}
    )
    assert "idempotency-key" in asked.headers["Access-Control-Allow-Headers"]
    refused = visitor.send("GET", "/me/", headers=origin)
    assert refused.headers["Access-Control-Allow-Origin"] == "*"
    assert "etag" in refused.headers["Access-Control-Expose-Headers"]
    assert (
        "Access-Control-Allow-Origin"
        not in visitor.http.get("/admin/login/", headers=origin).headers
    )
    settings.CORS_ALLOW_ALL_ORIGINS, settings.CORS_ALLOWED_ORIGINS = (
        False,
        ["https://other.example"],
    )
    assert (
        "Access-Control-Allow-Origin" not in visitor.send("GET", "/rules/", headers=origin).headers
    )


def test_the_schema_is_served_and_its_examples_fit_it(visitor):
    assert visitor.get("/schema/", format="json") == openapi()
    examples = 0
    for operations in openapi()["paths"].values():
        for operation in operations.values():
            assert operation["operationId"].isalpha()
            for part in [operation.get("requestBody", {}), *operation["responses"].values()]:
                content = part.get("content", {}).get("application/json", {})
                for example in content.get("examples", {}).values():
                    validator(content["schema"]["$ref"]).validate(example["value"])
                    examples += 1
    assert examples >= 10
