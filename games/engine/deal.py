"""One shuffle, played out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal

from games.engine.line import Line
from games.engine.moves import DRAW, Drew, Happening, Move, Passed, Play, Played
from games.engine.opening import open_deal
from games.engine.rules import Rules
from games.engine.scoring import Score, score_ending
from games.engine.tiles import Tile, Tiles, pips_in

Ending = Literal["out", "blocked", "closed"]


# No repr: a traceback or a log line must not show the hands.
@dataclass(frozen=True, slots=True, repr=False)
class Position:
    rules: Rules
    hands: tuple[Tiles, ...]
    boneyard: Tiles  # the reserve is at its back
    opened: tuple[Tiles, ...]
    leader: int
    forced_lead: Tile | None
    turn: int
    line: Line
    emptied: tuple[int, ...] = ()  # the seats with no tiles, longest empty first
    history: tuple[Happening, ...] = ()
    ending: Ending | None = None

    @classmethod
    def dealt(cls, rules: Rules, seats: int, wall: Tiles, moves: Iterable[Move] = ()) -> "Position":
        start = open_deal(rules, seats, wall)
        position = cls(
            rules=rules,
            hands=start.hands,
            boneyard=start.boneyard,
            opened=start.opened,
            leader=start.leader,
            forced_lead=start.forced_lead,
            turn=start.leader,
            line=Line(),
        )
        for move in moves:
            position = position.after(move)
        return position

    @property
    def drawable(self) -> int:
        return len(self.boneyard) - self.rules.reserve

    @property
    def pips(self) -> tuple[int, ...]:
        return tuple(map(pips_in, self.hands))

    def legal_plays(self) -> list[Play]:
        if self.ending:
            return []
        must_lead = None if self.line.tiles else self.forced_lead
        tiles = (must_lead,) if must_lead else self.hands[self.turn]
        plays = self.line.plays(self.rules)
        return [play for tile in tiles if tile in plays for play in plays[tile]]

    def may_draw(self) -> bool:
        if self.ending or not self.line.tiles or not self.drawable:
            return False
        hand = self.hands[self.turn]
        match self.rules.drawing:
            case "when_stuck":
                return not self._any_fits(hand)
            case "keep_matador":
                return not self._any_fits(tile for tile in hand if not tile.is_matador(self.rules))
            case "any_time":
                return True

    def legal_moves(self) -> list[Move]:
        return [*self.legal_plays(), DRAW] if self.may_draw() else [*self.legal_plays()]

    def after(self, move: Move) -> "Position":
        """The position after one of `legal_moves()`. The referee vets what players send."""
        return self._play(move) if isinstance(move, Play) else self._draw()

    def score(self) -> Score:
        return score_ending(self.rules, self.pips, self.emptied, went_out=self.ending == "out")

    def _play(self, play: Play) -> "Position":
        hand = tuple(tile for tile in self.hands[self.turn] if tile != play.tile)
        return replace(
            self,
            hands=self._hands_with(hand),
            line=self.line.lay(play, self.turn, self.rules),
            emptied=self.emptied if hand else (*self.emptied, self.turn),
            history=(*self.history, Played(self.turn, play)),
        )._finish_turn()

    def _draw(self) -> "Position":
        hand, count = self.hands[self.turn], 1
        can_play = self._any_fits((*hand, self.boneyard[0]))
        while not can_play and count < self.drawable:
            can_play = self.line.fits(self.boneyard[count], self.rules)
            count += 1
        drawn = self.boneyard[:count]
        position = replace(
            self,
            hands=self._hands_with(tuple(sorted(hand + drawn))),
            boneyard=self.boneyard[count:],
            emptied=tuple(seat for seat in self.emptied if seat != self.turn),
            history=(*self.history, Drew(self.turn, count, drawn)),
        )
        return position if can_play else position._pass()._finish_turn()

    def _pass(self) -> "Position":
        return replace(self, history=(*self.history, Passed(self.turn)))

    def _finish_turn(self) -> "Position":
        if ending := self._ending():
            return replace(self, ending=ending)
        position = self._next_seat()
        while not position.drawable and not position._any_fits(position.hands[position.turn]):
            position = position._pass()._next_seat()
        return position

    def _next_seat(self) -> "Position":
        return replace(self, turn=(self.turn + 1) % len(self.hands))

    def _ending(self) -> Ending | None:
        if self.emptied and (not self.drawable or self.rules.going_out == "at_once"):
            return "out"
        if not self.drawable:
            return None if self._any_fits(chain(*self.hands)) else "blocked"
        unplayed = chain(*self.hands, self.boneyard)
        if self.rules.dead_line == "count" and not self._any_fits(unplayed):
            return "closed"
        return None

    def _any_fits(self, tiles: Iterable[Tile]) -> bool:
        return not self.line.plays(self.rules).keys().isdisjoint(tiles)

    def _hands_with(self, hand: Tiles) -> tuple[Tiles, ...]:
        return (*self.hands[: self.turn], hand, *self.hands[self.turn + 1 :])
