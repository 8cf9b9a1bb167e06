from urllib.parse import urlsplit

import pytest
from django.test import Client

from players.models import Delivery
from tests.support.worker import deliver


@pytest.fixture
def league(club, olga, settings):
    settings.CAN_SEND_MAIL = True
    league = club.league("round_robin", mail=True, name="Весна")
    for name, email in (("Ann", "ann@example.org"), ("Bob", None), ("Cy", "cy@example.org")):
        player = club.add(name, email=email, club_name=f"Secret {name}")
        league.do("POST", "entries/", {"players": [player]}, 201)
    return league


def sent(outbox):
    deliver()
    mails = {mail.to[0][:-12]: mail for mail in outbox}
    assert len(mails) == len(outbox)  # one each
    outbox.clear()
    return mails


def test_members_are_told_of_pairings_and_moves(league, olga, mailoutbox):
    league.pair(1)
    assert (Delivery.objects.count(), mailoutbox) == (2, [])
    mails = sent(mailoutbox)
    assert (set(mails), mails["ann"].subject) == ({"ann", "cy"}, "Весна: your fixtures")
    assert mails["ann"].body.count("Round ") == 2
    assert f"{league.path}" in mails["ann"].body and "Secret" not in mails["ann"].body  # noqa: PT018
    league.do("PUT", "calendar/", {"first": "2031-01-07", "time": "19:30"})
    assert "Jan. 14, 2031, 7:30 p.m." in sent(mailoutbox)["ann"].body
    olga.expect(200, "PATCH", f"/fixtures/{league.rounds()[0][0]['id']}/", {"venue": "The Crown"})
    assert ["The Crown" in mail.body for mail in sent(mailoutbox).values()] == [True]


def test_an_announcement_is_shown_and_mailed_until_one_click(league, mailoutbox, client):
    text = "<b>No play</b> on Tuesday\nBcc: x@example.org"
    league.do("POST", "announcements/", {"text": text}, 201)
    assert "&lt;b&gt;No play&lt;/b&gt; on Tuesday<br>" in client.get(league.path).text
    mail = sent(mailoutbox)["ann"]
    assert (mail.body.startswith(text), mail.recipients()) == (True, ["ann@example.org"])
    assert mail.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = urlsplit(mail.extra_headers["List-Unsubscribe"].strip("<>")).path
    for typed, expected in (
        (None, {"ann", "cy"}),  # a mail scanner opens it
        ({"List-Unsubscribe": "One-Click"}, {"cy"}),
        ({"again": ""}, {"ann", "cy"}),
    ):
        mailer = Client(enforce_csrf_checks=True)
        assert (mailer.post(link, typed) if typed else mailer.get(link)).status_code == 200
        league.do("POST", "announcements/", {"text": "Again"}, 201)
        assert set(sent(mailoutbox)) == expected


def test_nothing_is_mailed_that_no_longer_holds(league, mailoutbox):
    news = league.do("POST", "announcements/", {"text": "A slip"}, 201)
    league.do("DELETE", f"announcements/{news['id']}/", status=204)
    league.pair(1)
    league.do("DELETE", "rounds/1/", status=204)
    assert sent(mailoutbox) == {}
    league.do("PATCH", "", {"mail": False})
    league.pair(1)
    assert Delivery.objects.count() == 0


def test_those_who_were_mailed_a_pairing_are_mailed_its_undoing(league, mailoutbox):
    league.pair(1)
    mailed = set(sent(mailoutbox))
    league.do("DELETE", "rounds/1/", status=204)
    undone = sent(mailoutbox)
    assert set(undone) == mailed != set()
    assert "the pairing is undone from round 1 on." in undone["ann"].body
