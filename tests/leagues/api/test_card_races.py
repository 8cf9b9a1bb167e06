from uuid import uuid4

import pytest

from tests.support.clubs import Club
from tests.support.racing import statuses, together
from tests.support.teams import Teams, card_path

WIN, LOSS = [101, 40], [40, 101]


@pytest.mark.both_databases
def test_two_captains_and_an_organiser_at_once(server):
    olga, *captains = server.people(3)
    club = Club(server.superuser(), olga, uuid4().hex)
    teams = Teams(club, captains=dict(zip("AB", captains, strict=True)))
    (fixture,) = teams.league.pair(1)
    cards = [teams.card(fixture, score, score, score) for score in (WIN, LOSS)]
    sends = [
        (captain, "PUT", card_path(fixture), {"version": fixture["version"], "boards": card})
        for captain, card in zip(captains, cards, strict=True)
    ]
    assert statuses(together(sends)) == [200, 409]

    ((sent,),) = teams.league.rounds()
    confirmation = "POST", card_path(fixture, "confirm"), {"version": sent["version"]}
    people = [olga, captains[1 - sent["sent_by"]]] * 2
    assert statuses(together([(person, *confirmation) for person in people])) == [200] * 4
    ((done,),) = teams.league.rounds()
    assert done["totals"] == [[3, 0], [0, 3]][sent["sent_by"]]
    assert len(olga.all("/matches/", club=club.slug)) == 3
    assert server.command("check_ratings").returncode == 0
