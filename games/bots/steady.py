"""Plays by a club player's habits, with no search."""

from games.advice.habits import distinct_plays, habit_for
from games.advice.masks import masks_for
from games.bots.turn import Turn
from games.engine.moves import DRAW, Move


def choose(turn: Turn) -> Move:
    view, masks = turn.view, masks_for(turn.view.rules)
    plays = distinct_plays(view, masks)
    if not plays:
        return DRAW
    if not view.line.tiles:
        return max(
            plays.values(), key=lambda play: (not play.tile.is_matador(view.rules), play.tile.pips)
        )
    hand, ends = masks.of(view.hand or ()), masks.ends_of(view.line)
    unseen = masks.whole_set ^ hand ^ masks.of(laid.tile for laid in view.line.tiles)
    return plays[habit_for(masks)(hand & masks.fits[ends], hand, unseen, ends)]
