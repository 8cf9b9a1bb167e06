"""Reinstating, changing a partner, deleting a league and seeding."""

from itertools import chain

import pytest

from tests.support.clubs import who_plays
from tests.support.forms import league_page
from tests.support.sheets import column


def outcomes(league):
    return [(f["names"], f["outcome"], f["absent"]) for f in chain(*league.rounds())]


@pytest.mark.parametrize("format", ["round_robin", "swiss", "knockout", "tables"])
@pytest.mark.parametrize("name", "AE")
def test_reinstating_undoes_a_withdrawal(club, format, name):
    league = club.league(format, "ABCDE", table_size=3)
    league.pair(1)
    before = outcomes(league), league.table()
    league.withdraw(name)
    for _ in range(2):
        assert league.reinstate(name)["withdrawn"] is False
    assert (outcomes(league), league.table()) == before


def test_it_undoes_only_the_forfeits_that_the_withdrawal_made(club):
    league = club.league("round_robin", "ABCDE")
    league.pair(1)
    own = [f for f in chain(*league.rounds()) if "A" in f["names"]]
    league.report(own[0], "forfeit", absent=[league.entries["A"]])
    league.report(own[1], "postponed")
    league.withdraw("A"), league.enter("F")
    (rival,) = set(own[2]["names"]) - {"A"}
    league.withdraw(rival), league.reinstate("A")
    now = {f["id"]: f for f in chain(*league.rounds()) if "A" in f["names"]}
    assert [now.pop(f["id"])["outcome"] for f in own] == [
        "forfeit",
        "postponed",
        "forfeit",
        "pending",
    ]
    assert [f["outcome"] for f in now.values()] == ["pending"]
    assert ("A", 1, 1) in league.table("name", "won", "lost")


def test_a_knockout_round_that_was_drawn_on_keeps_its_forfeit(club):
    league = club.league("knockout", "ABCD")
    league.first_wins(league.pair(1)[1:])
    league.withdraw("A"), league.pair(2)
    before = outcomes(league)
    assert (league.reinstate("A")["withdrawn"], outcomes(league)) == (False, before)


def test_one_who_withdrew_before_a_round_robin_was_drawn_is_fitted_in(club):
    league = club.league("round_robin", "ABC")
    league.withdraw("C"), league.pair(1), league.reinstate("C")
    assert sorted("".join(sorted(names)) for names, *_ in outcomes(league)) == ["AB", "AC", "BC"]


def test_at_tables_an_earlier_card_can_still_be_typed(club):
    league = club.league("tables", "AB")
    (earlier,) = league.pair(1)
    league.pair(2), league.withdraw("A")
    assert [(names, outcome) for names, outcome, _ in outcomes(league)] == [
        (["A", "B"], "pending"),
        (["B"], "bye"),
    ]
    assert league.report(earlier, totals=[101, 3])["places"] == [1, 2]


def test_a_pair_changes_a_partner_and_played_matches_keep_who_played(club, olga):
    league = club.league("swiss", rules={"teams": True})
    pair, rivals = league.enter("A", "B"), league.enter("C", "D")
    (fixture,) = league.first_wins(league.pair(1))
    path, (a, _b), new = f"{league.path}entries/{pair['id']}/", pair["players"], club.add("E")
    for players, refusal in [
        ([a], "400 invalid players"),
        ([new, club.add("F")], "400 invalid players"),
        ([a, olga.id], "400 not_a_member players"),
        ([a, rivals["players"][0]], "409 already_entered"),
    ]:
        assert olga.refused("PATCH", path, {"players": players}) == refusal
    assert olga.expect(200, "PATCH", path, {"players": [a, new]})["name"] == "A & E"
    assert league.table("name", "points")[0] == ("A & E", 2)
    moved = league.report(fixture, totals=[101, 9], played_at="2026-01-05T12:00:00Z", reason="x")
    assert column(olga.see({"id": moved["match"]}), "name") == ["A", "C", "B", "D"]


def test_a_league_is_deleted_only_while_nothing_has_begun(club, olga):
    league = club.league("swiss", "ABC")
    (fixture,) = league.first_wins(league.pair(1))
    assert olga.refused("DELETE", league.path) == "409 round_begun"
    league.report(fixture, "pending", reason="A test")
    olga.expect(204, "DELETE", league.path)
    assert (olga.refused("GET", league.path), len(olga.all(club.members))) == ("404 not_found", 3)


def test_seeds(club, olga):
    rated = club.league("swiss", "ABCDEFGH")
    rated.report(rated.pair(1)[0], totals=[0, 101])
    league = club.league("swiss")
    path = f"{league.path}seeds/"
    ids = [
        olga.expect(201, "POST", f"{league.path}entries/", {"players": [member["player"]]})["id"]
        for member in olga.all(club.members)
    ]

    def seed(**body):
        return "".join(entry["name"] for entry in olga.expect(200, "PUT", path, body)["results"])

    assert (seed(entries=ids[::-1]), seed(by="rating")) == ("HGFEDCBA", "EHGFDCBA")
    assert len({seed(by="lot") for _ in range(4)}) > 1
    for body in (
        {},
        {"by": "lot", "entries": ids},
        {"entries": ids[1:]},
        {"entries": ids + ids[:1]},
    ):
        assert olga.refused("PUT", path, body) == "400 invalid entries"
    seed(entries=ids)
    assert who_plays(league.pair(1)) == "AE BF CG DH"
    assert olga.refused("PUT", path, {"by": "lot"}) == "409 round_begun"


def test_reinstating_adds_nothing_to_a_round_robin_that_is_paired_by_hand(club):
    league = club.league("round_robin", "ABCD")
    tables = [{"entries": [league.entries[name] for name in pair]} for pair in ("AB", "CD")]
    league.pair(1, fixtures=tables)
    league.withdraw("A"), league.reinstate("A")
    assert [*map(who_plays, league.rounds())] == ["AB CD"]


def test_reinstating_lists_and_adds_the_fixtures_that_were_missed(club, desk):
    league = club.league("round_robin", "ABC")
    league.withdraw("A"), league.pair(1)
    page = league_page(desk, league, f"entries/{league.entries['A']}/reinstate")
    assert "that they missed: round 2, B (#2) – A (#1); round 3, A (#1) – C (#3)" in page.text
    page.save()
    assert [*map(who_plays, league.rounds())] == ["BC", "BA", "AC"]


def test_a_typed_forfeit_keeps_its_league_when_the_absentee_withdraws(club, olga):
    league = club.league("round_robin", "ABC")
    fixture = league.pair(1)[0]
    league.report(fixture, "forfeit", absent=fixture["entries"][:1])
    league.withdraw(fixture["names"][0])
    assert olga.refused("DELETE", league.path) == "409 round_begun"


def test_a_new_partner_takes_the_seat_in_a_match_that_was_waiting(
    club, olga, desk, anna, boris, clara, dmitri
):
    league = club.league("round_robin", rules={"teams": True})
    pair, _ = league.enter(anna, boris), league.enter(clara, dmitri)
    start = f"/fixtures/{league.pair(1)[0]['id']}/match/"
    old = anna.expect(201, "POST", start, {"kind": "online"})
    club.add(olga)
    page = league_page(desk, league, f"entries/{pair['id']}/partner")
    assert "waiting in an app is called off" in page.text
    page.save(outgoing=boris.id, incoming=olga.id)
    new = olga.expect(201, "POST", start, {"kind": "online"})
    assert anna.see(old)["status"] == "cancelled"
    assert {seat["player"] for seat in new["seats"]} == {anna.id, olga.id, clara.id, dmitri.id}


def test_a_seat_freed_before_a_merge_is_not_taken_twice(club, olga):
    league = club.league("tables", "ABCDEFGH")
    one, other = (table["names"][0] for table in league.pair(1))
    ids = {member["name"]: member["player"] for member in olga.all(club.members)}
    league.withdraw(one)
    olga.expect(200, "POST", f"{club.members}{ids[other]}/merge/", {"into": ids[one]})
    league.withdraw(one), league.reinstate(one)
    assert [one in table["names"] for table in league.rounds()[0]] == [False, True]
