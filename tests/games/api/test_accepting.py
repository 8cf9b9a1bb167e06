"""What a stranger names me in is in nobody's view of me until I accept it."""

import pytest
from django.test import Client

from tests.support.sheets import add_deals, amend, new_sheet, record


@pytest.fixture
def is_under(visitor, anna):
    """Says whether other people find a match that names that player, by any route."""

    def look(player):
        page = f"/players/{player.id}/"
        found = {
            bool(visitor.all("/matches/", player=player.id)),
            bool(visitor.all("/matches/", player=anna.id)),
            bool(visitor.all("/matches/")),
            "Boris" in Client().get(f"/players/{anna.id}/").text,
            bool(anna.all("/matches/", player=player.id)),
            bool(visitor.all("/matches/", player=anna.id, opponent=player.id)),
            "Anna" in Client().get(page).text,
            "Anna" in Client().get(f"{page}?search=ann").text,
        }
        assert len(found) == 1
        return found.pop()

    return look


def needs(person):
    return [item["needs"] for item in person.get("/me/agenda/")["items"]]


def test_a_rated_sheet_waits_for_my_word(anna, boris, is_under):
    sheet = record(anna, [anna, boris], [140, 0])
    assert (is_under(boris), needs(boris)) == (False, ["confirm"])
    assert len(boris.all("/matches/", player="me")) == 1
    boris.do(sheet, "confirm", {"version": sheet["version"]})
    assert is_under(boris)


def test_so_does_one_that_is_left_in_play(anna, boris, is_under):
    sheet = add_deals(anna, new_sheet(anna, anna, boris), [0, 90])
    assert (is_under(boris), "Boris" in Client().get("/").text) == (False, False)
    boris.do(sheet, "cancel")
    assert not is_under(boris)


def test_my_word_does_not_cover_later_figures(anna, boris, is_under):
    sheet = amend(boris, new_sheet(anna, anna, boris), "result", totals=[0, 101])
    amend(anna, sheet, "result", totals=[140, 0])
    assert not is_under(boris)


def test_so_does_an_unrated_one(anna, boris, is_under):
    sheet = record(anna, [anna, boris], [140, 0], rated=False)
    assert not is_under(boris)
    boris.do(sheet, "confirm", {"version": sheet["version"]})
    assert is_under(boris)


@pytest.mark.parametrize("my_seat", [1, 2])
def test_strangers_who_seat_me_in_a_pair_do_not_speak_for_me(
    anna, boris, clara, dmitri, visitor, my_seat
):
    seats = [anna, clara, dmitri]
    seats.insert(my_seat, boris)
    sheet = record(anna, seats, [0, 140], rules={"teams": True})
    for other in (clara, dmitri):
        other.do(sheet, "confirm", {"version": sheet["version"]})
    assert visitor.all("/matches/", player=boris.id) == visitor.all("/leaderboard/") == []
    assert (needs(boris), boris.notices("type")) == (["confirm"], ["confirm"])


def test_a_partner_with_no_account_cannot_be_rated_on_a_player_s_word(club, anna, boris, clara):
    member = {"player": club.league("swiss").enter("Member")["players"][0]}
    sheet = record(anna, [anna, boris, member, clara], [0, 140], rules={"teams": True})
    assert (sheet["rated"], boris.all("/matches/", **member)) == (False, [])


def test_an_invitation_waits_until_i_join(anna, boris, is_under):
    match = anna.create(anna, boris)
    assert (is_under(boris), needs(boris)) == (False, ["join"])
    boris.do(match, "join")
    assert is_under(boris)


def test_one_that_i_decline_never_shows(anna, boris, is_under):
    boris.do(anna.create(anna, boris), "leave")
    assert not is_under(boris)
