"""Playing a guessed deal to its end, fast. A property test holds it to the engine."""

from collections.abc import Sequence
from typing import NamedTuple

from games.advice.habits import Habit
from games.advice.masks import Masks
from games.engine.rules import Rules

# A tile and the ends that it leaves, or None to draw.
Choice = tuple[int, int] | None


class Guess(NamedTuple):
    """Where every unplayed tile might be."""

    hands: Sequence[int]
    boneyard: Sequence[int]


class Outcome(NamedTuple):
    hands: Sequence[int]
    emptied: tuple[int, ...]
    went_out: bool


def play_out(
    rules: Rules,
    masks: Masks,
    habit: Habit,
    guess: Guess,
    ends: int,
    turn: int,
    emptied: tuple[int, ...],
    first: Choice,
) -> Outcome:
    """The seat in `turn` makes the `first` choice, and from there everyone plays by habit."""
    hands, boneyard, fits = list(guess.hands), guess.boneyard, masks.fits
    seats, drawn, drawable = len(hands), 0, len(boneyard) - rules.reserve
    held, in_boneyard = sum(hands), sum(boneyard)
    out_at_once, can_close = rules.going_out == "at_once", rules.dead_line == "count"
    choice, wants_to_draw = first, first is None
    while True:
        hand = hands[turn]
        if choice is None:
            fitting = fits[ends]
            while drawn < drawable and (wants_to_draw or not hand & fitting):
                if not hand:
                    emptied = tuple(seat for seat in emptied if seat != turn)
                tile, wants_to_draw = boneyard[drawn], False
                hand |= tile
                held |= tile
                in_boneyard ^= tile
                drawn += 1
            if hand & fitting:
                choice = habit(hand & fitting, hand, held ^ hand | in_boneyard, ends)
        if choice is not None:
            tile, ends = choice
            hand ^= tile
            held ^= tile
            choice = None
            if not hand:
                emptied += (turn,)
        hands[turn] = hand
        if emptied and (out_at_once or drawn == drawable):
            return Outcome(hands, emptied, went_out=True)
        if not held & fits[ends] and (
            drawn == drawable or (can_close and not in_boneyard & fits[ends])
        ):
            return Outcome(hands, emptied, went_out=False)
        turn = (turn + 1) % seats
