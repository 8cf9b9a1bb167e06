"""The bots' process, run in the test's own, and short matches for it to review."""

from random import Random

from coach.reviews.thinking import Thinker
from games.services.bots import Bots
from tests.support.people import at
from tests.support.play import WALL, play_on, start

SHORT = {"rules": {"target": 1}}


def think():
    thinker = Thinker(Bots().move_due)
    while thinker.think():
        pass


def finished(*people, seed=0, **fields):
    """Returns a match that was played out at random. With two people it is always the same."""
    fields = {**SHORT, "seed": 1, **fields}
    if len(people) == 2:
        fields.setdefault("walls", [WALL])
    return play_on(start(*people, **fields), people, seed=seed)


def play_out_against_bots(person, match):
    random = Random(0)
    while match["status"] == "playing":
        if moves := match["table"]["legal_moves"]:
            person.move(match, random.choice(moves))
        think()
        match = person.see(match)
    return match


def answer(person, match, what="review", **options):
    """Asks for a review or a hint, lets it be worked out, and returns it."""
    person.get(at(match, what))
    think()
    return person.expect(200, "GET", at(match, what), **options)
