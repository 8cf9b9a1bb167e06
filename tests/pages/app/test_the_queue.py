"""What waits on a phone is sent by one queue."""

import json

import pytest

from tests.support.clubs import Club
from tests.support.server import eventually
from tests.support.teams import Teams

pytestmark = pytest.mark.any_database


def test_a_card_that_a_release_left_on_the_phone_is_sent_after_a_login(visit, site):
    (anna,) = site.people(1)
    club = Club(root := site.superuser(), root, f"c{anna.username}")
    teams = Teams(club, captains={"A": anna})
    (fixture,) = teams.league.pair(1)
    lines = [{"totals": None, "absent": [], **line} for line in teams.card(fixture, 0, 1, 0)]
    cards = {fixture["id"]: {"by": anna.id, "fixture": fixture, "values": {}, "toSend": lines}}
    me = visit().open("login")
    me.page.evaluate("text => localStorage.setItem('matador-cards', text)", json.dumps(cards))
    me.log_in(anna.username)
    eventually(lambda: anna.get(f"/fixtures/{fixture['id']}/")["card"] == "unconfirmed")
    eventually(lambda: me.page.evaluate("localStorage['matador-cards']") == "{}")


def test_a_card_that_is_taken_back_and_sent_again_goes_when_the_network_is_back(visit, site):
    (anna,) = site.people(1)
    club = Club(root := site.superuser(), root, f"c{anna.username}")
    (fixture,) = Teams(club, captains={"A": anna}, boards=[1]).league.pair(1)
    me = visit().open(f"fixture/{fixture['id']}", anna)
    me.context.set_offline(True)
    for box in me.page.locator(".board select").all():
        box.select_option(index=1)
    me.touch(me.page.locator(".winner").first)
    me.press("Send the card")
    me.press("Change the card")
    me.press("Send the card")
    me.sees("It is safe on this phone")
    me.context.set_offline(False)
    me.sees("Your card is sent")
