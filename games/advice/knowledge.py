"""What the public history proves about the hidden tiles, and guesses that agree with it."""

from random import Random

from games.advice.masks import Masks, each_tile
from games.advice.playout import Guess
from games.engine.line import Line
from games.engine.moves import Drew, Passed, Played
from games.engine.opening import lead_rank
from games.engine.view import View


class Knowledge:
    def __init__(self, view: View, masks: Masks) -> None:
        self._view, self._masks = view, masks
        self.shown = [masks.of(tiles) for tiles in view.opened]
        # By seat, for each hidden tile, oldest first: the tiles that it could be.
        self._slots = [
            [masks.whole_set] * (view.rules.hand_size - len(tiles)) for tiles in view.opened
        ]
        self.emptied: tuple[int, ...] = ()
        self._read_history()
        self.shown[view.turn], self._slots[view.turn] = masks.of(view.hand or ()), []
        self.unseen = (
            masks.whole_set ^ masks.of(laid.tile for laid in view.line.tiles) ^ sum(self.shown)
        )
        self._pool = list(each_tile(self.unseen))
        slots = ((seat, slot & self.unseen) for seat, own in enumerate(self._slots) for slot in own)
        self.slots = sorted(slots, key=lambda found: found[1].bit_count())

    def guess(self, random: Random) -> Guess:
        pool = sorted(self._pool, key=lambda _: random.random())
        holder: dict[int, int] = {}
        for index in range(len(self.slots)):
            self._fill(index, pool, holder, set())
        hands = self.shown.copy()
        for tile, index in holder.items():
            hands[self.slots[index][0]] |= tile
        # Shuffled again, or the tiles that nobody could hold would come first.
        boneyard = sorted((t for t in pool if t not in holder), key=lambda _: random.random())
        return Guess(hands, boneyard)

    def _fill(self, index: int, pool: list[int], holder: dict[int, int], tried: set[int]) -> bool:
        """Gives the slot a free tile or, failing that, one whose holder can take another."""
        possible = self.slots[index][1]
        for tile in pool:
            if tile & possible and tile not in holder:
                holder[tile] = index
                return True
        for tile in pool:
            if tile & possible and tile not in tried:
                tried.add(tile)
                if self._fill(holder[tile], pool, holder, tried):
                    holder[tile] = index
                    return True
        return False

    def _read_history(self) -> None:
        rules, masks, line = self._view.rules, self._masks, Line()
        for happening in self._view.history:
            fitting = masks.fits[masks.ends_of(line)] if line.tiles else 0
            match happening:
                case Played(seat, play):
                    if not line.tiles and rules.opening == "highest_double":
                        higher = masks.of(
                            t for t in masks.bit if lead_rank(t) > lead_rank(play.tile)
                        )
                        for anyone in range(len(self._slots)):
                            self._lacks(anyone, higher)
                    self._remove(seat, masks.bit[play.tile])
                    line = line.lay(play, seat, rules)
                case Drew(seat, count, _):
                    self._slots[seat] += [masks.whole_set] * (count - 1)
                    if count > 1 or rules.drawing == "when_stuck":
                        self._lacks(seat, fitting)
                    elif rules.drawing == "keep_matador":
                        self._lacks(seat, fitting & ~masks.matadors)
                    self._slots[seat].append(masks.whole_set)
                    self.emptied = tuple(other for other in self.emptied if other != seat)
                case Passed(seat):
                    self._lacks(seat, fitting)

    def _lacks(self, seat: int, tiles: int) -> None:
        self._slots[seat] = [slot & ~tiles for slot in self._slots[seat]]

    def _remove(self, seat: int, tile: int) -> None:
        if self.shown[seat] & tile:
            self.shown[seat] ^= tile
        else:
            # The oldest that it could be is the narrowest, so what remains claims nothing false.
            self._slots[seat].remove(next(slot for slot in self._slots[seat] if slot & tile))
        if not self.shown[seat] and not self._slots[seat]:
            self.emptied += (seat,)
