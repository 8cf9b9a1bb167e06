from dataclasses import replace

import pytest

from games.engine.deal import Position
from games.engine.line import Line, OpenEnd
from games.engine.match import place_seats
from games.engine.moves import DRAW, read_move
from games.engine.rules import InvalidRules, Rules, agree_rules
from games.engine.scoring import score_deal
from games.engine.tiles import Tile, UnreadableTile, whole_set, written
from games.engine.wall import read_wall

pytestmark = pytest.mark.any_database


def dealt(front, seats=2, moves=(), **options):
    front = read_wall(front)
    wall = front + tuple(tile for tile in whole_set(6) if tile not in front)
    return Position.dealt(Rules(**options), seats, wall, map(read_move, moves))


@pytest.mark.parametrize("text", ["1-3", "3-1", "3:1", "3|1", "3 — 1", " 1–3 "])
def test_the_spellings_of_a_tile(text):
    assert Tile.read(text) == Tile(1, 3)


@pytest.mark.parametrize("text", ["", "13", "1-13", "-1-3", "1-3-5", "١-٣", "1.0-3", "9" * 5000])
def test_what_is_no_tile(text):
    with pytest.raises(UnreadableTile):
        Tile.read(text)


def test_only_a_matador_fits_a_blank():
    line = Line(ends=(OpenEnd("right", (0,)),))
    assert written(t for t in whole_set(6) if line.fits(t, Rules())) == ["0-0", "1-6", "2-5", "3-4"]


def test_only_the_tied_seats_open_again():
    position = dealt("2-6 0-1 3-5 1-1 6-6", seats=3)
    assert [written(tiles) for tiles in position.opened] == [
        ["2-6", "1-1"],
        ["0-1"],
        ["3-5", "6-6"],
    ]
    assert position.leader == 2


def test_a_tie_that_fills_the_hands_goes_to_the_lowest_tied_seat():
    assert dealt("0-1 2-6 3-5", seats=3, hand_size=1).leader == 1


def test_without_a_double_the_heaviest_tile_must_be_led():
    position = dealt("3-5 0-1 2-6 0-2", hand_size=2, opening="highest_double")
    assert (position.leader, list(map(str, position.legal_moves()))) == (
        1,
        ["2-6 right 2", "2-6 right 6"],
    )


@pytest.mark.parametrize(
    ("option", "move", "shows"),
    [
        ("any_tile", "3-4 right x", [(), ()]),
        ("either_half", "3-4 right x", [(3, 4), (3, 4)]),
        ("chosen_half", "3-4 right 3", [(4,), (3,)]),
    ],
)
def test_the_ends_after_a_matador_is_led(option, move, shows):
    position = dealt("3-4 0-1", moves=[move], after_matador=option)
    assert [end.shows for end in position.line.ends] == shows


def test_a_draw_with_a_play_in_hand_takes_one_tile():
    position = dealt("6-6 2-5 0-2 0-3 0-4 0-5", moves=["6-6 right 6"], drawing="keep_matador")
    drawn = position.after(DRAW)
    assert (drawn.turn, len(drawn.hands[1])) == (1, 4)


def test_the_longest_empty_hand_settles_a_tie_at_zero_in_a_closed_deal():
    hands = ((), (Tile(5, 6),), ())
    closed = replace(dealt("", seats=3), hands=hands, emptied=(2, 0), ending="closed")
    assert (closed.score().winners, closed.score().points) == ((2,), 11)


@pytest.mark.parametrize(
    ("options", "pips", "out", "winners", "points"),
    [
        ({}, [4, 12], None, (0,), 12),
        ({}, [9, 4, 12], None, (1,), 21),
        ({}, [4, 4, 12], None, (), 0),
        ({"scoring": "difference"}, [4, 12], None, (0,), 8),
        ({"teams": True}, [1, 5, 12, 6], None, (1, 3), 13),
        ({"teams": True}, [0, 5, 30, 6], 0, (0, 2), 11),
        ({"teams": True, "scoring": "difference"}, [0, 5, 30, 6], 0, (0, 2), 0),
    ],
)
def test_scoring(options, pips, out, winners, points):
    score = score_deal(Rules(**options), pips, out)
    assert (score.winners, score.points) == (winners, points)


def test_places():
    assert place_seats(Rules(), [40, 101, 40, 7]) == [2, 1, 2, 4]
    assert place_seats(Rules(), [90, 5, 5], loser=0) == [3, 1, 1]
    assert place_seats(Rules(teams=True), [90, 5, 90, 5], loser=2) == [2, 1, 2, 1]


@pytest.mark.parametrize(
    ("choices", "seats"),
    [
        ({"ends": 3}, 2),
        ({"colour": 1}, 2),
        ({}, 5),
        ({"teams": True}, 3),
        ({"hand_size": 7, "reserve": 1}, 4),
    ],
)
def test_rules_that_cannot_be_played(choices, seats):
    with pytest.raises(InvalidRules):
        agree_rules(choices, seats)
