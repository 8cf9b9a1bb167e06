import logging

from django.db import IntegrityError

from games import store
from matador_site.logs import Formatter
from tests.support.direct import person
from tests.support.people import at


def test_a_fault_is_logged_with_its_request_s_id_and_without_the_failing_row(
    anna, monkeypatch, caplog
):
    def fail(match_id):
        raise IntegrityError(
            "a check failed\n" + "DETAIL:  Failing row contains (" + "-".join("66") + ")."
        )

    match = anna.create(anna, {})
    monkeypatch.setattr(store, "load", fail)
    caplog.handler.setFormatter(Formatter())
    with caplog.at_level(logging.ERROR):
        headers = {"Authorization": f"Bearer {anna.token}"}
        answer = person(raise_request_exception=False).send("GET", at(match), headers=headers)
    logged = caplog.text.replace(match["id"], "")
    assert f"[{answer.headers['X-Request-ID']}]" in logged
    assert ("a check failed" in logged, "(6-6)" in logged, anna.token in logged) == (
        True,
        False,
        False,
    )


def test_only_a_plain_request_id_is_kept(visitor):
    kept = [
        visitor.send("GET", "/rules/", headers={"X-Request-ID": given}).headers["X-Request-ID"]
        == given
        for given in ("from-the-proxy", "<script> x")
    ]
    assert kept == [True, False]
