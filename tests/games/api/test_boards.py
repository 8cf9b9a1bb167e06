import json

import pytest

from games.models import RatingChange
from players.models import Player
from tests.support.play import DATA
from tests.support.sheets import record

pytestmark = pytest.mark.both_databases


def members(*names):
    return [{"player": str(Player.objects.create(name=name).pk)} for name in names]


def names(rows):
    return [row["name"] for row in rows]


def test_the_reference_ratings_even_when_entered_last_first(root):
    cases = json.loads((DATA / "ratings.json").read_text())["matches"]
    cast = dict(zip("ABCD", members(*"ABCD"), strict=True))
    for day, case in reversed(list(enumerate(cases, start=1))):
        sides = case["sides"]
        seats = [cast[name] for seat in zip(*sides, strict=True) for name in seat]
        totals = [100 - place for place in case["places"]]
        case["match"] = record(
            root,
            seats,
            totals,
            True,
            rules={"teams": len(sides[0]) == 2},
            played_at=f"2026-01-0{day}T12:00:00Z",
        )
    for case in cases:
        changes = RatingChange.objects.filter(match=case["match"]["id"])
        assert {c.player.name: [round(c.mu, 4), round(c.sigma, 4)] for c in changes} == case[
            "after"
        ]


@pytest.mark.parametrize(
    ("period", "expected"),
    [
        ("2020-W53", "BC"),
        ("2021-W01", "D"),
        ("2020", "AB"),
        ("2020-12", "AB"),
        ("2021-01", "CD"),
        ("2019", ""),
    ],
)
def test_periods_turn_at_the_site_s_midnight(root, settings, period, expected):
    settings.TIME_ZONE = "Europe/Moscow"
    (rival,) = members("z")
    times = [
        "2020-12-27T20:59:59.999999Z",
        "2020-12-31T20:59:59Z",
        "2020-12-31T21:00:00Z",
        "2021-01-03T21:00:00Z",
    ]
    for winner, played_at in zip(members(*"ABCD"), times, strict=True):
        record(root, [winner, rival], [101, 0], played_at=played_at)
    assert "".join(sorted(names(root.all("/leaderboard/", period=period)))).rstrip("z") == expected


@pytest.mark.parametrize(
    "period", ["2027-W53", "2027-13", "2027-1", "27", "0000", "2027-W00", "٢٠٢٧"]
)
def test_a_period_that_does_not_exist(visitor, period):
    assert (
        visitor.refused("GET", "/leaderboard/", params={"period": period}) == "400 invalid period"
    )


@pytest.mark.parametrize(
    "query", [{}, {"by": "wins"}, {"by": "win_rate", "min_matches": 1}, {"period": "2026"}]
)
def test_ties_across_page_breaks_and_around_every_row(root, query):
    cast = members(*"ABCDEFGH")
    for pair in zip(cast[:4], cast[4:], strict=True):
        record(root, pair, [101, 0], played_at="2026-01-01T12:00:00Z")
    board = root.get("/leaderboard/", **query)["results"]
    assert [row["rank"] for row in board] == [1, 1, 1, 1, 5, 5, 5, 5]
    assert root.all("/leaderboard/", limit=3, **query) == board
    for index, first in enumerate([0, 0, 0, 1, 2, 3, 4, 4]):
        page = root.get("/leaderboard/", around=board[index]["player"], limit=4, **query)
        assert page["results"] == board[first : first + 4]
        before = root.get(page["previous"])["results"] if page["previous"] else []
        after = root.get(page["next"])["results"] if page["next"] else []
        assert before + page["results"] + after == board
    assert (
        root.refused("GET", "/leaderboard/", params={"around": root.id, **query})
        == "404 not_ranked"
    )


def test_a_win_rate_needs_five_matches(anna, boris, clara, root):
    for loser in [boris] * 4 + [clara]:
        record(root, [anna, loser], [101, 0])
    assert names(root.all("/leaderboard/", by="win_rate")) == ["Anna"]
    assert names(root.all("/leaderboard/", min_matches=4)) == ["Anna", "Boris"]


def test_history_and_head_to_head(anna, boris, clara, dmitri, root):
    first = record(root, [anna, boris], [101, 0], unlisted=True)
    record(root, [anna, boris, clara], [5, 5, 101])
    record(root, [anna, clara, boris, dmitri], [0, 101], rules={"teams": True})
    history = boris.all(f"/players/{anna.id}/history/", limit=2)
    assert history[-1] == {
        "match": first["id"],
        "finished_at": first["finished_at"],
        "place": 1,
        "rating_before": 1500,
        "rating_after": 1509,
    }
    assert history[0]["rating_after"] == anna.get("/me/")["rating"]
    assert [row["match"] is None for row in clara.all(f"/players/{anna.id}/history/")] == [
        False,
        False,
        True,
    ]
    assert root.get(f"/players/{anna.id}/versus/{boris.id}/") == {
        "matches": 2,
        "ahead": 1,
        "behind": 0,
        "level": 1,
    }
    assert root.get(f"/players/{anna.id}/versus/{clara.id}/") == {
        "matches": 2,
        "ahead": 0,
        "behind": 2,
        "level": 0,
    }
