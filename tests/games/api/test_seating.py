from tests.support.people import at
from tests.support.play import EXAMPLE, WALL, play_steps, start


def test_an_invitation_is_kept_and_the_last_join_deals(anna, boris, clara, dmitri):
    match = anna.create(boris, {}, anna)
    assert clara.do(match, "join")["my_seat"] == 1
    assert dmitri.refused("POST", at(match, "join")) == "409 match_full"
    joined = boris.do(match, "join")
    assert (joined["status"], joined["my_seat"], len(joined["table"]["hand"])) == ("playing", 0, 3)
    assert boris.do(match, "join") == joined
    events = [(event["type"], event.get("seat")) for event in anna.events(match)]
    assert events == [("created", 2), ("joined", 1), ("joined", 0), ("deal_started", None)]


def test_an_invited_player_may_cancel_and_a_stranger_may_not(anna, boris, clara):
    match = anna.create(anna, boris, {})
    assert clara.refused("POST", at(match, "cancel")) == "403 not_seated"
    cancelled = boris.do(match, "cancel")
    assert cancelled["status"] == "cancelled"
    assert boris.do(match, "cancel") == cancelled
    assert clara.refused("POST", at(match, "join")) == "409 match_not_playing"


def test_a_match_in_play_cannot_be_cancelled(anna, boris):
    assert anna.refused("POST", at(start(anna, boris), "cancel")) == "409 cannot_cancel"


def test_the_leader_who_resigns_comes_last(anna, boris):
    match = play_steps(start(anna, boris, walls=[WALL]), [anna, boris], EXAMPLE["steps"])
    resigned = anna.do(match, "resign")
    assert [(seat["total"], seat["place"]) for seat in resigned["seats"]] == [(12, 2), (0, 1)]
    assert (resigned["finish_reason"], resigned["table"]) == ("resignation", None)
    assert anna.do(match, "resign") == resigned
    assert boris.refused("POST", at(match, "resign")) == "409 match_not_playing"


def test_a_partner_resigns_for_the_side(anna, boris, clara, dmitri):
    match = clara.do(start(anna, boris, clara, dmitri, rules={"teams": True}), "resign")
    assert [seat["place"] for seat in match["seats"]] == [2, 1, 2, 1]


def test_who_cannot_resign(anna, boris):
    match = anna.create(anna, {})
    assert anna.refused("POST", at(match, "resign")) == "409 match_not_playing"
    assert boris.refused("POST", at(match, "resign")) == "403 not_seated"
