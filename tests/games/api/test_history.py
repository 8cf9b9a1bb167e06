"""Searching matches, and sheets that were kept offline."""

from uuid import uuid4

import pytest

from games.models import Match
from tests.support.play import beat, start
from tests.support.sheets import add_deals, column, new_sheet
from tests.support.worker import wait

GUEST = {"name": "Vera"}
DEALS = [{"number": 1, "pips": [4, 12]}, {"hands": [["0-1"], ["6-6", "5-6"]]}, {"pips": [0, 70]}]


@pytest.mark.both_databases
def test_the_filters(anna, boris, clara, dmitri, club, visitor):
    club.add(anna), club.add(clara)
    made = {
        "won": beat(anna, boris, unlisted=True),
        "partners": start(anna, clara, boris, dmitri, rules={"teams": True}),
        "four": start(anna, clara, boris, dmitri, rated=False),
        "old": new_sheet(anna, anna, GUEST, totals=[101, 3], played_at="2020-05-01T23:00:00Z"),
        "club": new_sheet(club.organiser, anna, clara, club=club.slug),
        "others": beat(boris, clara),
    }
    names = {match["id"]: name for name, match in made.items()}

    def found(who=anna, **query):
        return " ".join(names[match["id"]] for match in who.all("/matches/", limit=2, **query))

    assert found(player="me") == "club old four partners won"
    assert found(player="me", order="played") == "club four partners won old"
    assert found(player="me", opponent=boris.id) == found(opponent=boris.id) == "four won"
    assert found(visitor, player=anna.id, opponent=clara.id) == "club four partners"
    assert found(rated="false") == "old four"
    assert found(club=club.slug) == "club"
    assert found(player="me", status="finished,waiting") == "old won"
    assert (
        found(until="2020-05-01")
        == found(since="2020-05-01T23:00:00Z", until="2021-01-01")
        == "old"
    )
    assert found(player=anna.id, since="2020-05-02", unknown="ignored") == "club four partners won"
    assert visitor.refused("GET", "/matches/?player=me") == "401 not_authenticated"
    for query, expected in [
        ("status=finished,won", "invalid_choice status"),
        ("since=yesterday", "invalid since"),
        ("until=9999-12-31", "invalid until"),
    ]:
        assert anna.refused("GET", f"/matches/?{query}") == f"400 {expected}"


def test_a_whole_sheet_is_as_one_written_deal_by_deal(anna, boris):
    slow = add_deals(anna, new_sheet(anna, anna, boris), [4, 12], [1, 23], [0, 70])
    whole = new_sheet(anna, anna, boris, deals=DEALS)
    same = ("status", "version", "deals", "seats", "finish_reason")
    assert [whole[field] for field in same] == [slow[field] for field in same]
    assert boris.do(whole, "confirm", {"version": whole["version"]})["status"] == "finished"


@pytest.mark.parametrize(
    ("figures", "status", "reason", "totals"),
    [
        ({"deals": DEALS[:1]}, "playing", None, [12, 0]),
        ({"deals": DEALS[:1], "stopped": True}, "finished", "stopped", [12, 0]),
        ({"totals": [104, 67], "stopped": False}, "finished", "target", [104, 67]),
        ({"totals": [50, 67], "stopped": True}, "finished", "stopped", [50, 67]),
        ({"deals": [{"pips": [5, 5]}] * 1000}, "playing", None, [0, 0]),
    ],
)
def test_its_figures(anna, figures, status, reason, totals):
    sheet = anna.see(new_sheet(anna, anna, GUEST, **figures))
    assert (sheet["status"], sheet["finish_reason"], column(sheet, "total")) == (
        status,
        reason,
        totals,
    )


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"deals": [DEALS[0], {"pips": [900, 1]}]}, "400 impossible_score deals.1.pips"),
        ({"deals": [DEALS[0], {"pips": [0, 0]}]}, "400 winner_needed deals.1.winner"),
        ({"deals": [DEALS[0], {}]}, "400 required deals.1.pips"),
        ({"deals": [DEALS[0], DEALS[0]]}, "400 invalid deals.1.number"),
        ({"deals": [*DEALS, DEALS[2]]}, "409 deals_after_finish"),
        ({"deals": DEALS, "totals": [101, 0]}, "400 invalid totals"),
        ({"deals": DEALS, "stopped": True}, "400 impossible_score stopped"),
        ({"totals": [5, 0]}, "400 impossible_score totals"),
        ({"stopped": True}, "400 required totals"),
        ({"client_id": "7"}, "400 invalid client_id"),
        ({"played_at": "2020-05-01T12:00:00Z"}, "400 invalid played_at"),
        ({"kind": "online", "totals": [101, 0]}, "400 invalid totals"),
    ],
)
def test_it_is_all_or_nothing(anna, boris, fields, expected):
    body = {"kind": "sheet", "seats": [{"player": anna.id}, {"player": boris.id}], **fields}
    assert anna.refused("POST", "/matches/", body) == expected
    assert (Match.objects.count(), boris.notices()) == (0, [])


def test_a_client_id_gives_its_player_the_same_match_for_ever(anna, boris, time_machine):
    own = {"client_id": str(uuid4()), "deals": DEALS}
    sheet = new_sheet(anna, anna, GUEST, **own)
    wait(time_machine, 400 * 24 * 3600)
    assert new_sheet(anna, anna, GUEST, **own) == sheet
    assert new_sheet(boris, boris, GUEST, **own)["id"] != sheet["id"]
