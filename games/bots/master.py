"""Takes the network's advice. Where there is no network, it is the expert with more playouts."""

from games.advice.options import advise, has_choice, has_network
from games.bots import expert
from games.bots.turn import Turn
from games.engine.moves import Move


def choose(turn: Turn) -> Move:
    view = turn.view
    if not has_choice(view):
        return view.legal_moves[0]
    if not has_network(view.rules, len(turn.totals)):
        return expert.choose(turn, 2 * expert.PLAYOUTS)
    return advise(view, turn.totals, random=turn.random).options[0].move
