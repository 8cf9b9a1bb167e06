from datetime import UTC, datetime, timedelta

import pytest

from players.models import Player
from tests.support.people import at
from tests.support.play import WALL, start
from tests.support.sheets import add_deals, amend, column, new_sheet, record

GUEST = {"name": "Vera"}


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat().replace("+00:00", "Z")


def test_a_sheet_with_a_guest_is_kept_to_its_end(anna):
    match = new_sheet(anna, anna, GUEST)
    assert (match["status"], match["rated"], match["table"], match["turn_seconds"]) == (
        "playing",
        False,
        None,
        None,
    )
    hands = [["3-0", "0-1"], ["1-1", "4-6"]]
    match = anna.expect(201, "POST", at(match, "deals"), {"number": 1, "hands": hands})
    assert match["deals"] == [
        {"number": 1, "ending": None, "pips": [4, 12], "winners": [0], "points": 12}
    ]
    assert anna.get(at(match, "deals", 1))["hands"] == [["0-1", "0-3"], ["1-1", "4-6"]]
    match = add_deals(anna, match, [7, 7], [30, 2], [0, 89])
    assert (match["status"], column(match, "total"), column(match, "place")) == (
        "finished",
        [101, 30],
        [1, 2],
    )
    assert column(match, "name") == ["Anna", "Vera"]


def test_a_deal_sent_twice_is_recorded_once(anna):
    match = add_deals(anna, new_sheet(anna, anna, GUEST), [4, 12])
    deals = at(match, "deals")
    assert anna.expect(200, "POST", deals, {"number": 1, "pips": [4, 12]}) == match
    for number in (1, 3):
        assert (
            anna.refused("POST", deals, {"number": number, "pips": [4, 13]})
            == "409 wrong_deal_number"
        )
    match = add_deals(anna, match, [0, 99])
    assert anna.expect(200, "POST", deals, {"number": 2, "pips": [0, 99]}) == match
    assert anna.refused("POST", deals, {"number": 3, "pips": [0, 9]}) == "409 match_not_playing"


def test_a_final_score_sent_twice_is_recorded_once(anna, boris):
    blank = new_sheet(anna, anna, boris)
    assert amend(anna, blank, "result", totals=[101, 7]) == amend(
        anna, blank, "result", totals=[101, 7]
    )


@pytest.mark.parametrize(
    ("body", "expected", "words"),
    [
        ({"hands": [["1-2"], ["2-1"]]}, "impossible_score hands", "1-2 is there twice"),
        ({"hands": [["1-7"], []]}, "impossible_score hands", "not in this match's set"),
        ({"pips": [100, 69]}, "impossible_score pips", "only 168"),
        ({"pips": [1, 2, 3]}, "impossible_score pips", "2 seats"),
        ({"pips": [1, 2], "winner": 0}, "impossible_score winner", "nothing left"),
        ({"hands": [["0-0"], []], "winner": 0}, "impossible_score winner", "nothing left"),
        ({"pips": [0, 0]}, "winner_needed winner", "who went out"),
        ({"pips": [0, 0], "winner": None}, "winner_needed winner", "who went out"),
        ({"pips": [-1, 2]}, "min_value pips.0", "0"),
        ({}, "required pips", "hands"),
        ({"pips": [0, 3], "hands": [[], ["1-2"]]}, "invalid hands", "either"),
    ],
)
def test_an_impossible_deal(anna, body, expected, words):
    match = new_sheet(anna, anna, GUEST)
    (error,) = anna.expect(400, "POST", at(match, "deals"), {"number": 1, **body})["errors"]
    assert (f"{error['code']} {error['attr']}", words in error["detail"]) == (expected, True)
    assert anna.see(match) == match


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"totals": [100, 7]}, "No side has reached 101"),
        ({"totals": [101, 101]}, "Only one side"),
        ({"totals": [269, 7]}, "beyond 268"),
        ({"totals": [101, 7, 7]}, "2 sides"),
        ({"totals": [101, 7], "stopped": True}, "not stopped"),
    ],
)
def test_an_impossible_final_score(anna, body, words):
    match = new_sheet(anna, anna, GUEST)
    (error,) = anna.expect(400, "PUT", at(match, "result"), {"version": 1, **body})["errors"]
    assert (error["code"], words in error["detail"]) == ("impossible_score", True)


@pytest.mark.parametrize(("winner", "totals"), [(0, [11, 0, 11, 0]), (None, [0, 30, 0, 30])])
def test_partners_with_more_pips_and_an_empty_hand(anna, winner, totals):
    match = new_sheet(anna, anna, GUEST, GUEST, GUEST, rules={"teams": True})
    body = {"number": 1, "pips": [0, 5, 30, 6]}
    assert anna.refused("POST", at(match, "deals"), body) == "400 winner_needed winner"
    assert (
        column(anna.expect(201, "POST", at(match, "deals"), {**body, "winner": winner}), "total")
        == totals
    )


def test_time_is_called_and_then_play_resumes(anna):
    match = add_deals(anna, new_sheet(anna, anna, GUEST), [4, 12], [12, 4])
    body = {"version": match["version"], "totals": [101, 12]}
    assert anna.refused("PUT", at(match, "result"), body) == "409 sheet_has_deals"
    match = amend(anna, match, "result", stopped=True)
    assert (match["finish_reason"], column(match, "place")) == ("stopped", [1, 1])
    match = amend(anna, match, "deals", 2, pips=[13, 4])
    assert (match["finish_reason"], column(match, "place")) == ("stopped", [2, 1])
    match = amend(anna, match, "result", stopped=False)
    assert (match["status"], match["finish_reason"], column(match, "place")) == (
        "playing",
        None,
        [None, None],
    )


def test_every_other_side_must_confirm_the_latest_figures(anna, boris, clara):
    first = record(anna, [anna, boris, clara], [101, 50, 20])
    assert (first["status"], column(first, "place"), first["finished_at"]) == (
        "unconfirmed",
        [1, 2, 3],
        None,
    )
    match = boris.do(first, "confirm", {"version": first["version"]})
    assert column(match, "confirmed") == [True, True, False]
    second = amend(clara, match, "result", totals=[101, 50, 60])
    assert column(second, "confirmed") == [False, False, True]
    assert (
        anna.refused("POST", at(match, "confirm"), {"version": match["version"]})
        == "409 stale_version"
    )
    anna.do(match, "confirm", {"version": second["version"]})
    assert anna.all("/leaderboard/") == []
    done = boris.do(match, "confirm", {"version": second["version"]})
    assert (done["status"], anna.get("/me/")["wins"]) == ("finished", 1)
    assert boris.do(match, "confirm", {"version": second["version"]}) == done
    assert [event["type"] for event in anna.events(match)] == [
        "created",
        "score_entered",
        "confirmed",
        "corrected",
        "score_entered",
        "confirmed",
        "confirmed",
        "match_finished",
    ]


def test_each_player_of_a_pair_confirms(anna, boris, clara, dmitri):
    match = record(anna, [anna, boris, clara, dmitri], [7, 101], rules={"teams": True})
    version = {"version": match["version"]}
    assert column(dmitri.do(match, "confirm", version), "confirmed") == [True, False, False, True]
    assert (clara.do(match, "confirm", version)["status"], boris.get("/me/")["wins"]) == (
        "unconfirmed",
        0,
    )
    assert column(boris.do(match, "confirm", version), "total") == [7, 101, 7, 101]
    assert boris.get("/me/")["wins"] == 1


def test_in_a_club_one_partner_confirms_for_both(club, olga, anna, boris, clara, dmitri):
    four = [{"player": club.add(who)} for who in (anna, boris, clara, dmitri)]
    match = new_sheet(olga, *four, rules={"teams": True}, club="riverside")
    match = amend(anna, match, "result", totals=[7, 101])
    assert dmitri.do(match, "confirm", {"version": match["version"]})["status"] == "finished"


def test_only_an_official_changes_a_rated_result_and_says_why(anna, boris, root):
    match = add_deals(root, new_sheet(root, anna, boris), [60, 0], [0, 105])
    finished_at, path = match["finished_at"], at(match, "deals", 2)
    body = {"version": match["version"], "pips": [105, 0]}
    assert anna.refused("PUT", path, body) == "403 permission_denied"
    assert root.refused("PUT", path, body) == "400 required reason"
    assert root.refused("PUT", path, {**body, "version": 1, "reason": "x"}) == "409 stale_version"
    match = amend(root, match, "deals", 2, pips=[105, 0], reason="Swapped")
    corrected, finished = anna.events(match)[-2:]
    expected = {
        "deal": 2,
        "before": [0, 105],
        "after": [105, 0],
        "by": root.id,
        "reason": "Swapped",
    }
    assert corrected.items() >= expected.items()
    assert (finished["places"], boris.get("/me/")["rating"]) == ([2, 1], 1509)

    match = amend(root, match, "deals", 2, pips=[15, 0], reason="Misread")
    assert (match["status"], anna.all("/leaderboard/"), boris.get("/me/")["rating"]) == (
        "playing",
        [],
        1500,
    )
    assert add_deals(root, match, [50, 0])["finished_at"] == finished_at


def test_a_correction_cannot_end_the_match_before_a_later_deal(anna):
    match = add_deals(anna, new_sheet(anna, anna, GUEST), [0, 10], [5, 0])
    body = {"version": match["version"]}
    assert (
        anna.refused("PUT", at(match, "deals", 1), {**body, "pips": [0, 110]})
        == "409 deals_after_finish"
    )
    assert anna.refused("POST", at(match, "deals", 1, "strike"), body) == "409 wrong_deal_number"
    assert anna.refused("POST", at(match, "deals", 3, "strike"), body) == "404 not_found"
    struck = anna.do(match, "deals/2/strike", body)
    assert (column(struck, "total"), anna.events(match)[-1]["after"]) == ([10, 0], None)
    assert anna.do(match, "deals/2/strike", body) == struck
    assert amend(anna, struck, "deals", 1, pips=[0, 110])["status"] == "finished"


def test_the_wrong_person_and_the_wrong_kind(anna, boris, clara):
    sheet, online, deal = (
        new_sheet(anna, anna, boris),
        start(anna, boris),
        {"number": 1, "pips": [1, 2]},
    )
    assert clara.refused("POST", at(sheet, "deals"), deal) == "403 not_seated"
    assert anna.refused("POST", at(online, "deals"), deal) == "409 wrong_kind"
    assert anna.refused("POST", at(sheet, "resign")) == "409 wrong_kind"
    assert (
        anna.refused("POST", at(sheet, "moves"), {"version": 1, "action": "draw"})
        == "409 wrong_kind"
    )
    assert boris.refused("POST", at(sheet, "confirm"), {"version": 1}) == "409 nothing_to_confirm"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"played_at": days_ago(-1)}, "invalid played_at"),
        ({"on_timeout": "autoplay"}, "invalid on_timeout"),
        ({"played_at": days_ago(1).rstrip("Z")}, "invalid played_at"),
        ({"played_at": "9999-12-31T23:59:59-12:00"}, "invalid played_at"),
        ({"turn_seconds": 60}, "invalid turn_seconds"),
        ({"walls": [WALL]}, "invalid walls"),
        ({"rated": True}, "cannot_be_rated rated"),
        ({"seats": [GUEST, GUEST]}, "creator_not_seated seats"),
        ({"seats": [GUEST, {}]}, "invalid seats.1"),
        ({"seats": [GUEST, {"bot": "easy"}]}, "invalid seats.1.bot"),
    ],
)
def test_a_bad_new_sheet(anna, fields, expected):
    body = {"kind": "sheet", "seats": [{"player": anna.id}, GUEST], **fields}
    assert anna.refused("POST", "/matches/", body) == f"400 {expected}"


def test_only_an_official_rates_a_side_with_no_account(anna, root):
    member = {"player": str(Player.objects.create(name="No app").pk)}
    assert new_sheet(anna, anna, member)["rated"] is False
    played_at = days_ago(400)
    match = record(root, [anna, member], [101, 0], played_at=played_at)
    assert (match["rated"], match["status"], match["finished_at"]) == (True, "finished", played_at)


def test_cancelling_and_voiding(anna, boris, root):
    assert boris.do(record(anna, [anna, boris], [101, 0]), "cancel")["status"] == "cancelled"
    match, why = record(root, [anna, boris], [101, 0]), {"reason": "Entered twice"}
    assert boris.refused("POST", at(match, "cancel")) == "409 cannot_cancel"
    assert boris.refused("POST", at(match, "void"), why) == "403 permission_denied"
    voided = root.do(match, "void", why)
    assert (voided["status"], anna.all("/leaderboard/"), root.do(match, "void", why)) == (
        "cancelled",
        [],
        voided,
    )
    assert anna.events(match)[-1].items() >= {"type": "cancelled", "seat": None, **why}.items()
    body = {"version": voided["version"], "totals": [0, 101], **why}
    assert root.refused("PUT", at(match, "result"), body) == "409 match_not_playing"
    assert root.do(start(anna, boris), "void", why)["table"] is None


def test_only_the_whole_result_sent_again_is_an_agreement(anna, boris):
    match = add_deals(anna, new_sheet(anna, anna, boris), [4, 12], [0, 120])
    assert amend(boris, match, "result", stopped=False) == boris.see(match)
    assert amend(boris, match, "deals", 1, pips=[4, 12])["status"] == "unconfirmed"
    assert (
        amend(boris, record(anna, [anna, boris], [101, 7]), "result", totals=[101, 7])["status"]
        == "finished"
    )
