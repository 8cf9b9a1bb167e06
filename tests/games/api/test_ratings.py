import json

import pytest

from games.rating import Career, rate
from tests.support.play import DATA, beat, start

pytestmark = pytest.mark.both_databases


def test_the_reference_ratings():
    careers = {}
    for match in json.loads((DATA / "ratings.json").read_text())["matches"]:
        before = [[careers.get(name, Career()) for name in side] for side in match["sides"]]
        after = rate(before, match["places"], totals=[0] * len(before))
        for side, figures in zip(match["sides"], after, strict=True):
            careers.update(zip(side, figures, strict=True))
        for name, expected in match["after"].items():
            assert careers[name][:2] == pytest.approx(expected, abs=1e-4)


def test_a_result_shows_in_the_next_request(anna, boris, clara):
    beat(anna, boris)
    beat(boris, clara)
    rows = anna.all("/leaderboard/")
    assert [(row["rank"], row["name"], row["rating"], row["win_rate"]) for row in rows] == [
        (1, "Anna", 1509, 1),
        (2, "Boris", 1500, 0.5),
        (3, "Clara", 1491, 0),
    ]
    me = boris.get("/me/")
    assert (me["rank"], me["matches"], me["wins"], me["provisional"]) == (2, 2, 1, True)


def test_an_unrated_match_counts_for_nothing(anna, boris):
    beat(anna, boris, rated=False)
    assert (anna.all("/leaderboard/"), anna.get("/me/")["matches"]) == ([], 0)


def test_partners_both_win_and_share_a_rank_across_pages(anna, boris, clara, dmitri):
    boris.do(start(anna, boris, clara, dmitri, rules={"teams": True}), "resign")
    rows = anna.all("/leaderboard/", limit=1)
    assert [(row["rank"], row["wins"]) for row in rows] == [(1, 1), (1, 1), (3, 0), (3, 0)]


def test_a_shared_first_place_is_no_win(anna, boris, clara):
    clara.do(start(anna, boris, clara), "resign")
    assert [row["wins"] for row in anna.all("/leaderboard/")] == [0, 0, 0]


def test_ten_matches_end_a_provisional_rating(anna, boris):
    seen = [beat(anna, boris) and anna.get("/me/")["provisional"] for _ in range(10)]
    assert seen == [True] * 9 + [False]
