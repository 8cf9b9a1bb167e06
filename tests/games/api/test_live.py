"""Streams, tickets and the agenda, as far as they go without a server to wait in."""

from datetime import timedelta
from uuid import UUID

import pytest

from games.api import waits
from games.api.waits import EventsWait
from tests.support.people import at
from tests.support.play import WALL, as_body, beat, start
from tests.support.sheets import record
from tests.support.statements import count_statements
from tests.support.streams import streaming


def test_a_stream_resumes_and_stops(anna, boris):
    match = beat(anna, boris)
    with streaming(anna, match, {"Last-Event-ID": "2"}, after=0) as stream:
        assert list(stream) == [
            *((e["number"], e) for e in anna.events(match, after=2)),
            ("match", anna.see(match)),
        ]
    done = {"Accept": "text/event-stream", "Last-Event-ID": str(match["version"])}
    anna.expect(204, "GET", at(match, "events"), headers=done)
    assert (
        anna.refused("GET", at(match, "events"), headers={"Last-Event-ID": "x"})
        == "400 invalid Last-Event-ID"
    )


@pytest.mark.parametrize("wait", ["nan", "-1", "soon"])
def test_a_bad_wait(anna, wait):
    assert anna.refused("GET", f"/me/agenda/?wait={wait}").endswith(" wait")


def test_a_ticket_opens_one_match_s_events_for_an_hour(anna, boris, visitor, time_machine):
    time_machine.move_to("2027-01-05 18:00Z", tick=False)
    match, other = start(anna, boris), start(anna, boris)
    issued = anna.expect(201, "POST", at(match, "stream-tickets"))
    ticket = {"ticket": issued["ticket"]}
    assert issued["expires_at"] == "2027-01-05T19:00:00Z"
    assert visitor.events(match, **ticket) == anna.events(match)
    assert visitor.get(at(match), **ticket)["my_seat"] is None
    assert visitor.refused("POST", at(match, "resign"), params=ticket) == "401 not_authenticated"
    for wrong_match, wrong in [
        (other, issued["ticket"]),
        (match, issued["ticket"] + "x"),
        (match, "9" * 30),
        (match, "é"),
    ]:
        assert (
            visitor.refused("GET", at(wrong_match, "events"), params={"ticket": wrong})
            == "401 authentication_failed"
        )
    time_machine.shift(timedelta(hours=1, seconds=1))
    assert visitor.refused("GET", at(match, "events"), params=ticket) == "401 authentication_failed"


def test_the_agenda(anna, boris):
    empty = boris.get("/me/agenda/")
    invited, sheet = anna.create(anna, boris), record(anna, [anna, boris], [101, 0])
    playing = start(anna, boris, walls=[WALL], turn_seconds=60)
    assert [item["needs"] for item in anna.get("/me/agenda/")["items"]] == ["move"]
    deadline = anna.move(playing, as_body("6-6 right 6"))["table"]["deadline"]
    agenda = boris.get("/me/agenda/")
    assert [(item["match"], item["needs"]) for item in agenda["items"]] == [
        (playing["id"], "move"),
        (invited["id"], "join"),
        (sheet["id"], "confirm"),
    ]
    assert (agenda["items"][0]["deadline"], agenda["items"][2]["deadline"]) == (deadline, None)
    assert (anna.get("/me/agenda/"), agenda["tag"] != empty["tag"]) == (empty, True)


def test_a_thousand_spectators_cost_one_read_and_one_rendering(anna, boris, monkeypatch):
    match, shown, show = start(anna, boris), [], waits.show_news
    monkeypatch.setattr(waits, "show_news", lambda *given: shown.append(1) or show(*given))
    crowd = [
        EventsWait(topic=UUID(match["id"]), player_id=None, token_id=None, seconds=None, after=2)
    ] * 1000
    assert count_statements(lambda: EventsWait.check(crowd)) == 1
    assert shown == [1]


def test_a_waiter_is_answered_in_its_own_language(anna):
    match = anna.create(anna, {"bot": "easy"})
    crowd = [
        EventsWait(topic=UUID(match["id"]), player_id=None, token_id=None, seconds=1, language=code)
        for code in ("en", "ru")
    ]
    assert [b"Easy bot" in update.body for update in EventsWait.check(crowd).updates] == [
        True,
        False,
    ]
