"""Dealing anew the tiles that the seat in turn has not seen, in a deal that is under way."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from games.engine.deal import Position
from games.engine.moves import Drew, Move, Passed, Played
from games.engine.opening import lead_rank
from games.engine.rules import Rules
from games.engine.tiles import Tile, Tiles
from games.engine.view import view

ATTEMPTS = 20


def redeal(rules: Rules, seats: int, wall: Tiles, moves: Sequence[Move], random: Random) -> Tiles:
    """Returns a wall on which the moves are legal, and give the seat in turn the same view."""
    start = Position.dealt(rules, seats, wall)
    now = Position.dealt(rules, seats, wall, moves)
    allowed = _allowed_tiles(start, now, wall)
    for _attempt in range(ATTEMPTS):
        # What `allowed` does not say is left to the engine: a seat that drew and did not pass
        # held a tile that fitted.
        other = _stirred(wall, allowed, random)
        position = Position.dealt(rules, seats, other)
        for move in moves:
            if move not in position.legal_moves():
                break
            position = position.after(move)
        if view(position, now.turn) == view(now, now.turn):
            return other
    dealt = len(wall) - len(now.boneyard)
    return (*wall[:dealt], *random.sample(now.boneyard, len(now.boneyard)))


def _stirred(wall: Tiles, allowed: dict[int, set[Tile]], random: Random) -> Tiles:
    """Swaps tiles at random for long enough that every allowed wall is about as likely."""
    tiles, places = list(wall), list(allowed)
    for _swap in range(3 * len(places) ** 2):
        here, there = random.choices(places, k=2)
        if tiles[here] in allowed[there] and tiles[there] in allowed[here]:
            tiles[here], tiles[there] = tiles[there], tiles[here]
    return tuple(tiles)


def _allowed_tiles(start: Position, now: Position, wall: Tiles) -> dict[int, set[Tile]]:
    """Returns the tiles that could be at each place in the wall that the seat has not seen."""
    rules, line = start.rules, start.line
    received = [[wall.index(tile) for tile in hand] for hand in start.hands]  # places, by seat
    unplayed = set(wall)
    banned: defaultdict[int, set[Tile]] = defaultdict(set)

    def lacks(places: list[int], tiles: set[Tile]) -> None:
        for place in places:
            banned[place] |= tiles

    if lead := start.forced_lead:
        for places in received:
            lacks(places, {tile for tile in wall if lead_rank(tile) > lead_rank(lead)})
    for happening in now.history:
        fitting, own = unplayed.intersection(line.plays(rules)), received[happening.seat]
        match happening:
            case Played(seat, play):
                lacks([place for place in range(len(wall)) if place not in own], {play.tile})
                unplayed.remove(play.tile)
                line = line.lay(play, seat, rules)
            case Drew(_, count, tiles):
                own += map(wall.index, tiles or ())
                if count > 1 or rules.drawing == "when_stuck":
                    lacks(own[:-1], fitting)
                elif rules.drawing == "keep_matador":
                    lacks(own[:-1], {tile for tile in fitting if not tile.is_matador(rules)})
            case Passed():
                lacks(own, fitting)
    seen = {*received[now.turn], *(wall.index(tile) for tiles in start.opened for tile in tiles)}
    return {place: set(wall) - banned[place] for place in range(len(wall)) if place not in seen}
