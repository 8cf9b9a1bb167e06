"""What a club does to a player is on their home screen until they have read it."""

import pytest

from tests.support.clubs import Club

pytestmark = pytest.mark.any_database


def test_news_stays_until_it_is_read_and_leads_to_its_subject(visit, site):
    (anna,) = site.people(1)
    club = Club(root := site.superuser(), root, f"c{anna.username}")
    league = club.league("swiss", [anna, "Vera"])
    (fixture,) = league.pair(1)
    league.report(fixture, "void", reason="The <b>hall</b> was shut")
    me = visit().open("", anna)
    me.sees("Reason: The <b>hall</b> was shut")
    me.sees("All the news: 4")
    me.page.locator(".told a").first.click()
    me.sees("Its table and fixtures")
    me.page.go_back()
    me.press("Mark as read")
    league.withdraw(anna.get("/me/")["name"])
    me.page.reload()
    me.sees("You have been withdrawn from Spring.")
    assert me.page.locator(".told").count() == 1
    me.press("Notices")
    me.sees("You are now a member of")
    assert (me.page.locator(".told").count(), me.page.locator(".told a").count()) == (5, 4)
