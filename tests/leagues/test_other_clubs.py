"""Every admin URL and API route, as the organiser of another club."""

import io
import re

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import URLResolver, get_resolver

from games.models import Deal
from tests.support.clubs import Club
from tests.support.direct import openapi
from tests.support.people import PASSWORD
from tests.support.sheets import add_deals, new_sheet

PRIVATE = ["Zinaida", "zina@example.org", "Riverside", "Spring", "Mistyped"]


@pytest.fixture
def things(club, root, olga, anna):
    Club(root, anna, "hill").add("Hilda")
    member = club.add("Zinaida", email="zina@example.org")
    league = club.league("swiss", ["Zinaida 2", "Zinaida 3"])
    (fixture,) = league.pair(1)
    league.report(fixture, totals=[101, 0], reason="Mistyped")
    sheet = add_deals(
        olga, new_sheet(olga, {"player": member}, {"name": "Guest"}, club="riverside"), [1, 2]
    )
    return {
        "what": "members",
        "kind": "csv",
        "sheet": "seating",
        "slug": "riverside",
        "player_id": member,
        "other_id": member,
        "league_id": league.id,
        "number": 1,
        "entry_id": fixture["entries"][0],
        "fixture_id": fixture["id"],
        "match_id": sheet["id"],
        "club": "riverside",
        "league": league.id,
        "match": sheet["id"],
        "player": member,
        "deal": Deal.objects.get().pk,
    }


def stored():
    dump = io.StringIO()
    call_command(
        "dumpdata",
        "leagues",
        "games",
        "players.club",
        "players.membership",
        "players.player",
        stdout=dump,
    )
    return dump.getvalue()


def routes(patterns, prefix=""):
    for entry in patterns:
        route = prefix + str(entry.pattern)
        yield from routes(entry.url_patterns, route) if isinstance(entry, URLResolver) else [route]


def admin_paths(things):
    for route in routes(get_resolver().url_patterns):
        if (
            route.startswith("admin/")
            and "(?P" not in route
            and "logout" not in route
            and "<path:content" not in route
        ):
            model = [*route.split("/"), ""][2]
            own = {"pk": things.get(model), "object_id": things.get(model), **things}
            yield "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda name, own=own: str(own[name[1]]), route)


def test_the_admin(things, desk):
    outsider, before = Client(), stored()
    outsider.post("/admin/login/", {"username": "anna", "password": PASSWORD})
    form = {
        "reason": "x",
        "name": "x",
        "names": "x",
        "number": 9,
        "version": 2,
        "time_zone": "UTC",
        "remove": "on",
        "post": "yes",
    }
    form |= {
        "club": "riverside",
        "format": "swiss",
        "rules.preset": "standard",
        "legs": 1,
        "table_size": 4,
        "withdrawal": "keep",
    }
    paths = list(admin_paths(things))
    assert len(paths) > 50
    queries = [
        "",
        "?club=riverside",
        "?q=Zin",
        "?app_label=players&model_name=club&field_name=organisers",
        f"?seats__player={things['player']}",
    ]
    shown_to_its_organiser = ""
    for path in paths:
        shown_to_its_organiser += desk.get(path).text
        for response in [
            *(outsider.get(path + query, follow=True) for query in queries),
            outsider.post(path, form, follow=True),
        ]:
            assert response.status_code < 500
            assert not [word for word in PRIVATE if word in response.text], path
    assert stored() == before
    assert [word for word in PRIVATE if word in shown_to_its_organiser] == PRIVATE


def test_the_api(things, anna):
    bodies = {
        "createClub": {"slug": "x", "name": "x", "organisers": [anna.id]},
        "createLeague": {"club": "riverside", "name": "x", "format": "swiss"},
        "createMatch": {
            "kind": "sheet",
            "club": "riverside",
            "seats": [{"name": "a"}, {"name": "b"}],
        },
        "addMember": {"name": "x"},
        "addEntry": {"players": [things["player"]]},
        "pairRound": {"number": 1},
        "setFixtureResult": {"outcome": "void", "reason": "x"},
        "openFixtureMatch": {"kind": "sheet"},
        "makeMove": {"version": 2, "action": "draw"},
        "addDeal": {"number": 2, "pips": [1, 2]},
        "correctDeal": {"version": 2, "pips": [1, 3]},
        "voidMatch": {"reason": "x"},
        "mergeMember": {"into": things["player"]},
        **{name: {"version": 2} for name in ("strikeDeal", "setResult", "confirmResult")},
    }
    before, refused = stored(), 0
    for template, operations in openapi()["paths"].items():
        for method, operation in operations.items():
            name, path = operation["operationId"], template.format(**things)
            if method == "get":
                assert "zina@" not in anna.send(method, path).text
            elif ("{" in template or name in bodies) and name not in (
                "createStreamTicket",
                "joinMatch",
            ):
                assert anna.refused(method, path, bodies.get(name)).startswith("403"), name
                refused += 1
    assert refused > 20
    assert stored() == before
