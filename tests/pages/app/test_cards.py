"""A captain's card screen."""

import pytest

from tests.support.browser.visitors import overflows, serious_faults
from tests.support.clubs import Club
from tests.support.teams import Teams, send

pytestmark = pytest.mark.any_database


def test_an_organiser_who_is_a_captain_sends_a_level_cup_card(visit, site):
    anna, boris = site.people(2)
    club = Club(site.superuser(), anna, f"c{anna.username}")
    teams = Teams(club, captains={"A": anna, "B": boris}, format="knockout", boards=[1, 1])
    (fixture,) = teams.league.pair(1)
    (a1, a2, a3), (b1, b2, _b3) = teams.squads.values()
    teams.change("A", players=[a1, a3])
    me = visit().open(f"fixture/{fixture['id']}", anna)
    me.sees("A2 (has left the squad)")

    def play(board, players, winner):
        for side, player in enumerate(players):
            me.page.locator(f"[name='{board}.players.{side}']").select_option(player)
        me.touch(me.page.locator(f".winner:has([name='{board}.winner'])").nth(winner))

    play("boards.0", [a1, b1], 0)
    assert me.page.locator("[name='decider.players.0']").is_hidden()
    play("boards.1", [a2, b2], 1)
    me.press("Send the card")
    me.sees("Choose the player", "fieldset:has-text('Decider')")
    play("decider", [a1, b2], 1)
    assert (overflows(me.page), serious_faults(me.page)) == (False, [])
    me.press("Send the card")
    me.sees("Your card is sent: 1 : 1")
    me.sees("B won the decider.")

    waiting = anna.get(f"/fixtures/{fixture['id']}/")
    assert (waiting["card"], waiting["boards"][1]["players"][0]) == ("unconfirmed", [a2])
    send(anna, waiting, teams.card(fixture, 0, 0))
    me.page.reload()
    me.sees("The result stands: 2 : 0")
    me.touch(me.page.locator("summary", has_text="replaced"))
    me.sees("Decider", "details[open]")
