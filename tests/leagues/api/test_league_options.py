"""Penalties, third place, rotating partners, and the settings that can change late."""

import base64

import pytest

from tests.support.clubs import result_of, who_plays
from tests.support.forms import league_page


def test_a_penalty_is_in_the_points_and_in_nobodys_tie_break(club, olga):
    league = club.league("swiss", "ABCD")
    league.first_wins(league.pair(1))
    before = league.table("name", "tiebreaks")
    body = {"entry": league.entries["A"], "points": -2.5, "reason": "Late"}
    penalty = league.do("POST", "adjustments/", body, 201)
    assert league.table("name", "points", "adjustment")[-1] == ("A", -0.5, -2.5)
    assert dict(league.table("name", "tiebreaks")) == dict(before)
    for change, refusal in (
        ({"points": 0}, "400 invalid points"),
        ({"points": 0.3}, "400 invalid points"),
        ({"reason": " "}, "400 blank reason"),
        ({"entry": league.id}, "400 invalid entry"),
    ):
        assert olga.refused("POST", f"{league.path}adjustments/", body | change) == refusal
    league.do("DELETE", f"adjustments/{penalty['id']}/", status=204)
    assert league.table("name", "tiebreaks") == before


def test_only_some_settings_change_after_round_one(club, olga):
    league = club.league("knockout", "ABCD")
    assert [league.created[name] for name in ("notes", "first_table", "signup", "autorun")] == [
        *["", 1, "closed", None]
    ]
    league.pair(1)
    league.do("PATCH", "", {"notes": "Upstairs", "first_table": 21, "mail": True})
    assert [fixture["table"] for fixture in league.rounds()[0]] == [21, 22]
    for late in ({"third_place": True}, {"signup": "anyone"}, {"capacity": 9}):
        assert olga.refused("PATCH", league.path, late) == "409 round_begun"


def test_the_losing_semi_finalists_play_for_third_place(club, olga, client):
    league = club.league("knockout", "ABCDEF", third_place=True)
    league.first_wins(league.pair(1))
    semis = league.first_wins(league.pair(2))
    assert who_plays(league.pair(3)) == "AB DC"
    league.report(semis[0], totals=[0, 101], reason="The wrong way round")
    assert who_plays(league.rounds()[2]) == "DB AC"
    league.first_wins(league.rounds()[2][1:])
    again = {"outcome": "played", "totals": [101, 0], "reason": "x"}
    assert olga.refused("PUT", result_of(semis[0]), again) == "409 next_round_played"
    league.first_wins(league.rounds()[2][:1])
    assert league.table("place", "name") == [
        (1, "D"),
        (2, "B"),
        (3, "A"),
        (4, "C"),
        (5, "E"),
        (5, "F"),
    ]
    assert olga.refused("POST", f"{league.path}rounds/", {"number": 4}) == "409 no_pairing"
    page = client.get(league.path).text
    assert "For third place" in page and "Round 4" not in page  # noqa: PT018


def test_a_semi_final_that_nobody_lost_leaves_no_match_for_third_place(club):
    league = club.league("knockout", "ABCD", third_place=True)
    semis = league.first_wins(league.pair(1))
    league.pair(2)
    league.report(semis[1], "void", reason="Neither could play")
    assert who_plays(league.rounds()[1]) == "A"
    league.report(semis[1], totals=[101, 0], reason="They did")
    assert who_plays(league.rounds()[1]) == "AB DC"


@pytest.fixture
def social(club):
    return club.league("tables", "ABCDEFGHIJ", rules={"teams": True})


def test_rotating_partners_get_their_sides_points(social, olga):
    first, second, *sitting_out = social.pair(1)
    assert [(f["names"], f["outcome"]) for f in sitting_out] == [
        (["J"], "excused"),
        (["I"], "excused"),
    ]
    for totals in ([101, 60, 100, 60], [101, 60, None, 60], [101, 60]):
        body = {"outcome": "played", "totals": totals}
        assert olga.refused("PUT", result_of(first), body) == "400 invalid totals"
    played = social.report(first, totals=[101, 60, 101, 60])
    assert played["places"] == [1, 2, 1, 2]
    assert [seat["name"] for seat in olga.get(f"/matches/{played['match']}/")["seats"]] == first[
        "names"
    ]
    assert (
        social.report(second, "forfeit", absent=second["entries"][2:3])["totals"] == [50, 101] * 2
    )
    rows = {name: rest for name, *rest in social.table("name", "points", "won", "conceded")}
    assert [rows[name] for name in first["names"]] == [[2, 1, 60], [0, 0, 101]] * 2
    assert [rows[name] for name in second["names"]] == [[0, 0, 101], [2, 1, 50]] * 2
    assert rows["J"] == [1, 0, 0]


def test_a_rotating_partner_who_withdraws_forfeits_for_their_side(social):
    first = social.pair(1)[0]
    social.withdraw(first["names"][0])
    assert [social.rounds()[0][0][key] for key in ("outcome", "absent")] == [
        "forfeit",
        first["entries"][:1],
    ]
    social.reinstate(first["names"][0])
    assert social.rounds()[0][0]["outcome"] == "pending"


def test_a_rotating_league_s_export_imports_again(social, club, desk):
    first, second, *_ = social.pair(1)
    social.report(first, totals=[101, 60, 101, 60])
    social.report(second, "forfeit", absent=second["entries"][:1])
    file = desk.get(f"/admin/leagues/league/{social.id}/export/results.csv").content
    copy = club.league("tables", rules={"teams": True})
    held = {"held": base64.b64encode(file).decode()}
    league_page(desk, copy, "import").send(held).save(confirm=1)
    assert copy.table("name", "points", "scored") == social.table("name", "points", "scored")
