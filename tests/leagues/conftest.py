import pytest
from django.db import connection

from leagues.season.publicity import review_publicity
from players.models import Player
from players.services.initials import apply_initials_to


@pytest.fixture(autouse=True)
def stored_publicity_is_right(request):
    """After every test, finds a service that changed who is public and did not store it."""
    if "club" not in request.fixturenames or "db" not in request.fixturenames:
        yield
        return
    request.getfixturevalue("db")
    yield
    if connection.needs_rollback:
        return
    everyone = Player.objects.order_by("pk")
    stored = list(everyone.values_list("name", "private"))
    review_publicity(everyone.all())
    apply_initials_to(everyone.values_list("pk", flat=True))
    assert list(everyone.values_list("name", "private")) == stored


@pytest.fixture(params=["league", "competition"])
def make(request, club):
    """Makes something to sign up for: a league, and then a competition."""

    def make(rules=None, **terms):
        if request.param == "league":
            return club.league("swiss", rules=rules or {}, **terms)
        return club.competition(
            {"kind": "divisions", "count": 1, "move": 0}, terms=terms, rules=rules or {}
        )

    return make
