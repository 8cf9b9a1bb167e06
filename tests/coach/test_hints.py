import pytest

from coach.models import Hint
from coach.reviews import thinking
from tests.support.coach import answer, think
from tests.support.people import at
from tests.support.play import WALL, start
from tests.support.worker import wait

pytestmark = pytest.mark.usefixtures("quick_coach")


@pytest.fixture
def match(anna, settings):
    """It is Anna's turn against a bot."""
    settings.BOT_DELAY = 0
    match = anna.create(anna, {"bot": "easy"}, walls=[WALL], seed=1)
    think()
    return anna.see(match)


@pytest.mark.both_databases
def test_every_turn_has_a_hint_and_counts_once(anna, match):
    turns, draws, has_drawn = 0, 0, False
    while not match["deals"]:
        turns += not has_drawn
        hint = answer(anna, match, "hint")
        moves = [option["move"] for option in hint["options"]]
        assert sorted(moves, key=str) == sorted(match["table"]["legal_moves"], key=str)
        assert hint["text"]
        moved = anna.move(match, moves[0])  # with the version from before the hint
        assert moved["hints"] == turns
        has_drawn = anna.events(match, after=match["version"])[-1]["type"] == "drew"
        draws += has_drawn
        think()
        match = anna.see(match)
    assert draws


def test_a_hint_is_about_the_position_in_which_it_was_asked(anna, match):
    anna.get(at(match, "hint"))
    anna.move(match, match["table"]["legal_moves"][0])
    think()
    assert len(Hint.objects.get().verdict["options"]) == len(match["table"]["legal_moves"])


def test_who_gets_no_hint(anna, boris, visitor, match, time_machine):
    assert visitor.refused("GET", at(match, "hint")) == "401 not_authenticated"
    assert boris.refused("GET", at(match, "hint")) == "403 not_seated"
    mixed = anna.create(anna, boris, {"bot": "easy"})
    for shared in (start(anna, boris), mixed):
        assert anna.refused("GET", at(shared, "hint")) == "409 no_hints"
    answer(anna, match, "hint")
    anna.move(match, match["table"]["legal_moves"][0])
    assert anna.refused("GET", at(match, "hint")) == "409 not_your_turn"
    assert anna.do(match, "resign")["hints"] == 1
    assert anna.refused("GET", at(match, "hint")) == "409 match_not_playing"
    wait(time_machine, 1)
    assert not Hint.objects.exists()


def test_a_hint_that_failed_can_be_asked_for_again(anna, match, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(thinking, "MAX_ATTEMPTS", 0)
        anna.get(at(match, "hint"))
        think()
    assert answer(anna, match, "hint")["status"] == "ready"
    assert anna.see(match)["hints"] == 1
