import re
from datetime import timedelta

import pytest

from games.queries.audit import differences
from games.ratings import ledger as ratings
from games.ratings.replays import Replayer
from leagues.models import ClaimCode
from tests.support.clubs import Club
from tests.support.people import PASSWORD
from tests.support.sheets import record
from tests.support.stored import stored


def seat(player):
    return {"player": player}


def code_for(club, player):
    return club.organiser.expect(201, "POST", f"{club.members}{player}/claim-code/")["code"]


@pytest.mark.parametrize("short", [100, 1])
def test_after_a_merge_ratings_are_as_if_they_were_always_one(club, olga, monkeypatch, short):
    twice, again, rival, always, twin = map(club.add, ["Ivan", "Ivan P", "Rival", "Always", "Twin"])
    for day, (who, totals) in enumerate(
        [(twice, [101, 3]), (again, [9, 101]), (twice, [120, 50])], start=1
    ):
        for pair in [(who, rival), (always, twin)]:
            record(
                olga,
                map(seat, pair),
                totals,
                club="riverside",
                played_at=f"2026-01-0{day}T12:00:00Z",
            )
    monkeypatch.setattr(ratings, "SHORT_REPLAY", short)
    for _ in range(2):
        assert (
            olga.expect(200, "POST", f"{club.members}{again}/merge/", {"into": twice})["player"]
            == twice
        )
    assert len(olga.all("/leaderboard/")) == 4
    while Replayer().replay_step():
        pass

    def career(player):
        return [
            (row["rating_before"], row["rating_after"])
            for row in olga.all(f"/players/{player}/history/")
        ]

    assert (career(again), career(rival), list(differences())) == (career(always), career(twin), [])
    assert olga.get(f"/players/{again}/")["id"] == twice
    assert len(olga.all("/matches/", player=again)) == 3


def test_a_refused_merge_changes_nothing(club, olga, anna, boris):
    league = club.league("swiss")
    entered = [league.enter(name)["players"][0] for name in "AB"]
    league.pair(1)
    seated, accounts = [club.add("C"), club.add("D")], [club.add(anna), club.add(boris)]
    record(olga, map(seat, seated), [101, 0], club="riverside")
    before = stored()
    for first, second in (entered, seated, accounts):
        assert (
            olga.refused("POST", f"{club.members}{first}/merge/", {"into": second})
            == "409 cannot_merge"
        )
    for into in (seated[0], olga.id):
        assert (
            olga.refused("POST", f"{club.members}{seated[0]}/merge/", {"into": into})
            == "400 invalid into"
        )
    assert stored() == before


def test_the_account_is_kept_and_its_deletion_erases_both_names(club, olga, anna, desk):
    member = club.add("Zinaida", email="z@example.org")
    club.add(anna)
    kept = olga.expect(200, "POST", f"{club.members}{anna.id}/merge/", {"into": member})
    assert kept == {
        "player": anna.id,
        "number": 2,
        "name": "Anna",
        "club_name": "Anna",
        "email": "z@example.org",
    }
    anna.expect(204, "POST", "/me/delete/", {"password": PASSWORD})
    assert "Zinaida" not in stored() + desk.get("/admin/players/club/riverside/history/").text


def test_a_claim_keeps_the_member_s_history(club, olga, anna, boris):
    league = club.league("round_robin", "ABC")
    league.first_wins(league.pair(1))
    member = olga.all(club.members)[1]["player"]
    replaced, code = code_for(club, member), code_for(club, member)
    assert code.replace("-", "") not in str(ClaimCode.objects.values())
    assert anna.refused("POST", "/me/claims/", {"code": replaced}) == "400 wrong_code code"
    me = anna.expect(
        200, "POST", "/me/claims/", {"code": code.lower().replace("-", " ").replace("0", "o")}
    )
    assert (me["id"], me["rating"], len(anna.all("/me/fixtures/"))) == (anna.id, 1509, 1)
    assert (league.table("name")[0], olga.all(club.members)[1]["player"]) == (("Anna",), anna.id)
    assert boris.refused("POST", "/me/claims/", {"code": code}) == "400 wrong_code code"
    rival = code_for(club, olga.all(club.members)[0]["player"])
    assert anna.refused("POST", "/me/claims/", {"code": rival}) == "409 already_claimed"
    assert boris.expect(200, "POST", "/me/claims/", {"code": rival})["id"] == boris.id


def test_a_second_code_on_one_phone_is_refused_and_not_spent(club, root, olga, anna, boris):
    wife, husband, twin = map(club.add, ["Wife", "Husband", "Wife again"])
    anna.expect(200, "POST", "/me/claims/", {"code": code_for(club, wife)})
    second = {"code": code_for(club, husband)}
    before = stored()
    assert (anna.refused("POST", "/me/claims/", second), stored()) == (
        "409 already_claimed",
        before,
    )
    boris.expect(200, "POST", "/me/claims/", second)
    other = Club(root, olga, "hilltop")
    anna.expect(200, "POST", "/me/claims/", {"code": code_for(other, other.add("Wife"))})
    olga.expect(200, "POST", f"{club.members}{twin}/merge/", {"into": anna.id})
    assert [member["player"] for member in olga.all(club.members)] == [anna.id, boris.id]


def test_a_code_expires_and_cannot_be_guessed_at(club, anna, rate_limits, time_machine):
    code = code_for(club, club.add("A"))
    assert [anna.refused("POST", "/me/claims/", {"code": "X"}) for _ in range(21)][-2:] == [
        "400 wrong_code code",
        "429 throttled",
    ]
    time_machine.shift(timedelta(days=14))
    assert anna.refused("POST", "/me/claims/", {"code": code}) == "400 wrong_code code"


def test_the_admin_suggests_previews_merges_and_prints_slips(club, olga, anna, desk):
    ids = [
        club.add(name)
        for name in ("Ivan Petrov", "Петров Иван", "Olga Marsh", "Olga Marsch", "Other")
    ]
    record(olga, [seat(ids[1]), seat(ids[4])], [101, 0], club="riverside")
    page = "/admin/players/club/riverside/"
    assert [(a.number, b.number) for a, b in desk.get(f"{page}merge/").context["pairs"]] == [
        (1, 2),
        (3, 4),
    ]
    link = f"{page}merge/?player={ids[1]}&into={ids[0]}"
    assert ("Matches that move: 1" in desk.get(link).text, len(olga.all(club.members))) == (True, 5)
    assert (desk.post(link).status_code, len(olga.all(club.members))) == (302, 4)
    code = re.search(
        r'class="code">([^<]+)', desk.post(f"{page}claim-codes/", {"members": ids[:1]}).text
    )[1]
    assert anna.expect(200, "POST", "/me/claims/", {"code": code})["wins"] == 1


def test_a_merge_or_a_claim_takes_nobody_else_s_entry_away(club, olga, anna):
    league = club.league("swiss", rules={"teams": True})
    twin = league.enter("Anna K", "Xavier")["players"][0]
    league.enter(anna, "Yuri")
    merge = olga.send("POST", f"{club.members}{twin}/merge/", {"into": anna.id})
    claim = anna.send("POST", "/me/claims/", {"code": code_for(club, twin)})
    for answer in (merge, claim):
        assert answer.status_code == 409
        assert "different partners in Spring" in answer.text
    assert league.table("name") == [("Anna K & Xavier",), ("Anna & Yuri",)]
