import pytest

from games.engine.deal import Position
from games.engine.moves import read_move
from games.engine.rules import agree_rules
from games.engine.tiles import Tile, written
from tests.support.play import DEALS

pytestmark = pytest.mark.any_database


def test_no_case_is_missing():
    assert len(DEALS) == 64


@pytest.mark.parametrize("case", DEALS)
def test_a_reference_deal_has_the_same_legal_moves_at_every_step(case):
    rules = agree_rules(case["rules"], case["seats"])
    position = Position.dealt(rules, case["seats"], tuple(map(Tile.read, case["wall"])))
    assert position.leader == case["leader"]
    assert [written(tiles) for tiles in position.opened] == case["opened"]
    for step in case["steps"]:
        assert position.turn == step["seat"]
        assert sorted(map(str, position.legal_moves())) == sorted(step["legal"])
        position = position.after(read_move(step["move"]))
    score = position.score()
    assert case["result"] == {
        "ending": position.ending,
        "pips": list(score.pips),
        "winners": list(score.winners),
        "points": score.points,
        "hands": [written(hand) for hand in position.hands],
    }
