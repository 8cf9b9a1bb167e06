"""Turns what a player asks for into a legal move, or says why it is none."""

from dataclasses import dataclass
from typing import Literal

from games.engine.deal import Position
from games.engine.moves import DRAW, Draw, Move, Offer, Play

Fault = Literal[
    "not_your_turn",
    "tile_not_in_hand",
    "tile_does_not_fit",
    "ambiguous_move",
    "boneyard_empty",
    "must_play",
]


@dataclass
class IllegalMove(Exception):
    fault: Fault


def judge(position: Position, seat: int, request: Offer | Draw) -> Move:
    if position.ending or seat != position.turn:
        raise IllegalMove("not_your_turn")
    if isinstance(request, Offer):
        return _judge_play(position, request)
    if not position.drawable:
        raise IllegalMove("boneyard_empty")
    if not position.may_draw():
        raise IllegalMove("must_play")
    return DRAW


def _judge_play(position: Position, offer: Offer) -> Play:
    if offer.tile not in position.hands[position.turn]:
        raise IllegalMove("tile_not_in_hand")
    plays = [play for play in position.legal_plays() if offer.describes(play)]
    if not plays:
        raise IllegalMove("tile_does_not_fit")
    if len(plays) > 1:
        raise IllegalMove("ambiguous_move")
    return plays[0]
