"""Twin matches, which differ only in tiles that the viewer has not seen, look the same."""

import re

import pytest

from games.engine.tiles import whole_set, written
from games.models import Deal
from tests.support.people import at
from tests.support.play import EXAMPLE, WALL, play_steps, start

VARYING = re.compile(
    r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{64}|Match [0-9a-f]{8}|deal(/|%2F)\d+"
    r'|\d{4}-\d\d-\d\dT[\d:.]+Z|name="(csrfmiddlewaretoken|_selected_action)" value="\w+"'
)


def twin_walls(*swaps):
    other = list(WALL)
    for first, second in swaps:
        other[WALL.index(first)], other[WALL.index(second)] = second, first
    return [WALL, WALL], [other, other[::-1]]


@pytest.fixture
def twins(anna, boris, time_machine):
    """Anna has drawn other tiles in each, and the boneyard and the next wall differ too."""
    time_machine.move_to("2027-01-05 18:00Z", tick=False)
    return [
        play_steps(start(anna, boris, walls=walls), [anna, boris], EXAMPLE["steps"][:8])
        for walls in twin_walls(("0-3", "3-3"), ("2-4", "4-4"), ("0-0", "0-1"))
    ]


def everything_seen(person, match):
    reads = [at(match), at(match, "events"), *(at(match, "deals", n) for n in (0, 1, 2))]
    answers = [person.send("GET", path) for path in reads]
    for tile in written(whole_set(6)):
        body = {"version": match["version"], "action": "play", "tile": tile}
        answers.append(person.send("POST", at(match, "moves"), body))
    listed = [row for row in person.all("/matches/") if row["id"] == match["id"]]
    return [
        VARYING.sub("", str(seen)) for seen in [*((a.status_code, a.text) for a in answers), listed]
    ]


@pytest.mark.parametrize("viewer", ["boris", "clara", "root", "visitor"])
def test_on_every_route(request, twins, viewer):
    first, second = (everything_seen(request.getfixturevalue(viewer), match) for match in twins)
    assert first == second


def test_the_comparison_notices_a_difference(anna, twins):
    assert everything_seen(anna, twins[0]) != everything_seen(anna, twins[1])


def test_partners_do_not_see_each_other_s_hands(anna, boris, clara, dmitri):
    seen = [
        everything_seen(
            clara, start(anna, boris, clara, dmitri, rules={"teams": True}, walls=walls)
        )
        for walls in twin_walls(("2-3", "0-0"))
    ]
    assert seen[0] == seen[1]


def test_on_every_admin_page(time_machine, twins, admin):
    def pages(match):
        deal = Deal.objects.get(match=match["id"])
        paths = [f"match/{match['id']}/", f"deal/{deal.pk}/"]
        paths = [f"{path}{page}/" for path in paths for page in ("change", "history", "delete")]
        return [VARYING.sub("", admin.get(f"/admin/games/{path}").text) for path in paths]

    assert pages(twins[0]) == pages(twins[1])
    assert "Tiles in hand: 2 · 0" in pages(twins[0])[0]
    for model in ("match", "deal"):
        rows = re.findall(
            r"<tr>.*action-checkbox.*</tr>|<tr><th.*</tr>", admin.get(f"/admin/games/{model}/").text
        )
        assert len(rows) == 2
        assert VARYING.sub("", rows[0]) == VARYING.sub("", rows[1])


@pytest.mark.parametrize(
    "query",
    [
        "deal/?wall__startswith=6-6",
        "deal/?salt__gt=8",
        "deal/?wall=6-6",
        "deal/?match__events__private__icontains=0-3",
        "deal/?_to_field=wall&_popup=1",
        "match/?deals__wall__contains=0-3",
    ],
)
def test_the_admin_s_filters_cannot_spell_out_a_wall(twins, admin, query):
    assert admin.get(f"/admin/games/{query}").status_code == 400


def test_the_admin_s_search_does_not_look_in_walls(twins, admin):
    assert admin.get("/admin/games/deal/?q=6-6").context["cl"].result_count == 0
