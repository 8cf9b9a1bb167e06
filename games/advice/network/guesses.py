"""Guesses at the hidden tiles of a standard deal, which agree with all that one seat has seen."""

from typing import NamedTuple

import numpy as np

from games.advice.network.deals import (
    BITS,
    FITS,
    MASKS,
    NO_LINE,
    PASS,
    RULES,
    TILES,
    Array,
    Deals,
    after_drawing,
    after_laying,
    shuffled,
    unpack,
)
from games.advice.network.model import Network, best_of_each
from games.engine.line import Line
from games.engine.moves import Drew, Played
from games.engine.view import View

PLAYS_RECALLED = 3
# A play that loses this much of the chance is taken to be e times less likely than the best.
CARELESSNESS = 0.02
WHIM = 0.1  # the share of plays that are taken to say nothing about the hand
CANDIDATES = 3  # for each guess that is kept


class _TheirPlay(NamedTuple):
    """A play that the opponent has made, and how the table stood before it."""

    tile: int
    ends_before: int
    ends_after: int
    my_hand: int
    my_places: Array
    laid: int


class Seen:
    """What the seat in turn knows of its deal."""

    def __init__(self, view: View) -> None:
        self.opened = MASKS.of(tile for tiles in view.opened for tile in tiles)
        self.hand, self.laid, self.ends = MASKS.of(view.hand or ()), 0, NO_LINE
        self._their_plays: list[_TheirPlay] = []  # since they last drew
        self._read_history(view)
        self._shown = MASKS.of(view.opened[1 - view.turn]) & ~self.laid
        self._hidden = view.hand_sizes[1 - view.turn] - self._shown.bit_count()
        self._unseen = MASKS.whole_set ^ self.hand ^ self.laid ^ self._shown

    def _read_history(self, view: View) -> None:
        me, line = view.turn, Line()
        places = [np.full((1, PASS), RULES.hand_size - len(own), np.int8) for own in view.opened]
        # My first hand is all that I have held, less what I drew.
        hand = self.hand | MASKS.of(laid.tile for laid in view.line.tiles if laid.seat == me)
        hand ^= MASKS.of(t for h in view.history if isinstance(h, Drew) for t in h.tiles or ())
        for happening in view.history:
            match happening:
                case Drew(seat, count, tiles):
                    places[seat] = after_drawing(places[seat], FITS[[self.ends]], np.array([count]))
                    hand |= MASKS.of(tiles or ())
                    self._their_plays = self._their_plays if seat == me else []
                case Played(seat, play):
                    tile, bit = TILES.index(play.tile), MASKS.bit[play.tile]
                    line = line.lay(play, seat, RULES)
                    ends = MASKS.ends_of(line)
                    if seat != me:
                        made = _TheirPlay(tile, self.ends, ends, hand, places[me], self.laid)
                        self._their_plays.append(made)
                    if not bit & self.opened:
                        places[seat] = after_laying(places[seat], np.array([tile]))
                    hand, self.laid, self.ends = hand & ~bit, self.laid | bit, ends
        self._my_places, self._their_places = places[me], places[1 - me]

    def guesses(self, number: int, random: np.random.Generator) -> Deals:
        return self._deals(self._hands(number, random), random)

    def likely_guesses(
        self, number: int, network: Network, their_worth: Array, random: np.random.Generator
    ) -> Deals:
        """Favours the hands with which the opponent's latest plays would have been good ones."""
        drawn = self._hands(CANDIDATES * number, random)
        hands, times = np.unique(drawn, return_counts=True)
        weights = times.astype(np.float64)
        for made in self._their_plays[-PLAYS_RECALLED:] if len(hands) > 1 else ():
            weights *= self._likelihood(made, hands, network, their_worth)
        marks = (np.arange(number) + random.random()) / number * weights.sum()
        kept = np.minimum(np.searchsorted(weights.cumsum(), marks), len(hands) - 1)
        return self._deals(random.permutation(hands[kept]), random)

    def _hands(self, number: int, random: np.random.Generator) -> Array:
        """Fills the oldest place first, since it has the fewest tiles to choose from."""
        hands = np.full(number, self._shown, np.uint32)
        places = self._their_places[0] * unpack(np.array([self._unseen]))[0]
        for age in range(self._hidden, 0, -1):
            possible = BITS[:PASS][places >= age]
            keys = 1 + random.random((number, len(possible)), np.float32)
            hands |= possible[(keys * (hands[:, None] & possible == 0)).argmax(axis=1)]
        return hands

    def _deals(self, hands: Array, random: np.random.Generator) -> Deals:
        number = len(hands)
        return Deals(
            mine=np.full(number, self.hand, np.uint32),
            theirs=hands,
            boneyard=np.uint32(self._unseen) & ~hands,
            opened=np.full(number, self.opened, np.uint32),
            order=shuffled(number, random),
            ends=np.full(number, self.ends),
            my_places=self._my_places.repeat(number, axis=0),
            their_places=self._their_places.repeat(number, axis=0),
        )

    def _likelihood(self, made: _TheirPlay, hands: Array, network: Network, worth: Array) -> Array:
        """Returns, for each hand that they may hold now, the chance that they made that play."""
        laid_since = sum(1 << p.tile for p in self._their_plays if not made.laid >> p.tile & 1)
        held, number = hands | np.uint32(laid_since), len(hands)
        places = made.my_places.repeat(number, axis=0)
        then = Deals(
            mine=held,
            theirs=np.full(number, made.my_hand, np.uint32),
            boneyard=np.uint32(MASKS.whole_set ^ made.laid ^ made.my_hand) ^ held,
            opened=np.full(number, self.opened, np.uint32),
            order=places,  # Nothing is drawn or laid in these deals, so only `their_places` counts.
            ends=np.full(number, made.ends_before),
            my_places=places,
            their_places=places,
        )
        plays = then.plays()
        if len(plays.deal) == number:
            return np.ones(number)
        chances = network.chances(then, plays, worth)
        odds = np.exp((chances - chances[best_of_each(plays, chances)][plays.deal]) / CARELESSNESS)
        own = odds[(plays.tile == made.tile) & (plays.ends == made.ends_after)]
        by_sense, by_whim = own / np.bincount(plays.deal, odds), 1 / np.bincount(plays.deal)
        return (1 - WHIM) * by_sense + WHIM * by_whim  # type: ignore[no-any-return]
