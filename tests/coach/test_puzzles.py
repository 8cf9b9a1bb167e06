"""The puzzle of the day. No test here knows which problems the packaged file holds."""

import json
import re
from datetime import date, timedelta

import pytest

from coach.models import Puzzle, PuzzleAnswer
from coach.puzzles import daily
from coach.puzzles.problems import problem_for, read_problems, write_problems
from coach.wording import sentence
from games.advice.habits import distinct_plays
from games.engine.moves import read_move
from games.engine.tiles import written
from games.engine.view import view
from tests.support.direct import person
from tests.support.people import PASSWORD
from tests.support.racing import together
from training import puzzles

TODAY = "/puzzles/today/"
DAY = date(2027, 1, 5)


@pytest.fixture
def on_day(time_machine):
    def move_to(number):
        time_machine.move_to(f"{DAY + timedelta(days=number)} 12:00Z", tick=False)

    move_to(0)
    return move_to


def path(puzzle):
    return f"/puzzles/{puzzle['id']}/answer/"


def answer(who, puzzle, move):
    return who.expect(200, "POST", path(puzzle), move)


def solve(who, puzzle=None, rightly=True):
    """A visitor's answer, which is not stored, tells which move is the best."""
    puzzle = puzzle or who.get(TODAY)
    options = answer(person(), puzzle, puzzle["table"]["legal_moves"][0])["options"]
    return answer(who, puzzle, options[0 if rightly else -1]["move"])


def test_a_visitor_sees_only_what_the_seat_could(visitor, on_day):
    for number in range(3):
        on_day(number)
        puzzle, position = visitor.get(TODAY), problem_for(daily.today()).position()
        table, seat = puzzle["table"], puzzle["seat"]
        hidden = {*position.hands[1 - seat], *position.boneyard} - {*position.opened[1 - seat]}
        assert not {*re.findall(r'"(\d-\d)"', json.dumps(puzzle))} & {*written(hidden)}
        assert "chance" not in json.dumps(puzzle)
        assert (table["turn"], table["hand"]) == (seat, written(position.hands[seat]))
        played = [step["tile"] for step in puzzle["history"] if step["type"] == "played"]
        assert sorted(played) == sorted(laid["tile"] for laid in table["line"])
        assert (puzzle["answer"], puzzle["streak"]) == (None, 0)


def test_a_visitor_gets_a_verdict_and_nothing_is_stored(visitor, on_day):
    wrong, right = solve(visitor, rightly=False), solve(visitor)
    assert (wrong["correct"], right["correct"], right["streak"]) == (False, True, 0)
    assert wrong["text"].startswith(f"It was better to play {right['played']['tile']}")
    assert right["text"].startswith("That was the best move. ")
    assert not PuzzleAnswer.objects.exists()
    russian = {"Accept-Language": "ru"}
    verdict = visitor.expect(200, "POST", path({"id": DAY}), wrong["played"], headers=russian)
    assert verdict["text"].startswith("Лучше было сыграть")


def test_the_first_answer_counts(anna, boris, on_day):
    first = solve(anna, rightly=False)
    assert solve(anna) == first == anna.get(TODAY)["answer"]
    assert (first["correct"], first["streak"]) == (False, 0)
    assert boris.get(TODAY)["answer"] is None


@pytest.mark.long
def test_one_answer_counts_in_a_race(server):
    racer = server.visitor().launch()
    puzzle = racer.get(TODAY)
    answers = together([(racer, "POST", path(puzzle), m) for m in puzzle["table"]["legal_moves"]])
    assert [each.json() for each in answers] == [racer.get(TODAY)["answer"]] * len(answers)


def test_an_illegal_answer_is_refused_and_does_not_count(anna, on_day):
    puzzle = anna.get(TODAY)
    laid = {"action": "play", "tile": puzzle["table"]["line"][0]["tile"]}
    assert anna.refused("POST", path(puzzle), laid) == "409 tile_not_in_hand"
    drawing = anna.refused("POST", path(puzzle), {"action": "draw"})
    assert drawing == ("409 must_play" if puzzle["table"]["boneyard"] else "409 boneyard_empty")
    assert anna.refused("POST", path(puzzle), {"action": "play"}) == "400 required tile"
    assert solve(anna)["streak"] == 1


@pytest.mark.parametrize("puzzle_id", ["2027-01-06", "2027-01-04", "2027-13-01", "x", "9" * 50])
def test_a_puzzle_that_was_never_set_is_not_found(visitor, on_day, puzzle_id):
    assert visitor.refused("POST", path({"id": puzzle_id}), {"action": "draw"}) == "404 not_found"


def test_a_streak_ends_with_a_wrong_answer_or_a_missed_day(anna, on_day):
    streaks = []
    for number, rightly in [(0, True), (1, True), (2, False), (3, True), (5, True)]:
        on_day(number)
        streaks.append((anna.get(TODAY)["streak"], solve(anna, rightly=rightly)["streak"]))
    assert streaks == [(0, 1), (1, 2), (2, 0), (0, 1), (0, 1)]


def test_an_answer_counts_towards_a_streak_for_one_more_day(anna, on_day):
    seen = []
    for number in range(3):
        on_day(number)
        seen.append(anna.get(TODAY))
    assert [solve(anna, puzzle)["streak"] for puzzle in seen] == [0, 1, 2]


def test_the_day_changes_at_the_sites_midnight(visitor, settings, time_machine):
    settings.TIME_ZONE = "Europe/Moscow"
    time_machine.move_to("2027-01-05 20:59Z", tick=False)
    puzzle = visitor.get(TODAY)
    assert (puzzle["day"], puzzle["table"]["deadline"][:16]) == ("2027-01-05", "2027-01-05T21:00")
    time_machine.move_to("2027-01-05 21:00Z", tick=False)
    assert visitor.get(TODAY)["day"] == "2027-01-06"


def test_a_new_file_does_not_change_a_puzzle_that_was_set(anna, on_day, monkeypatch):
    solve(anna)
    before = anna.get(TODAY)
    monkeypatch.setattr(daily, "problem_for", lambda day: problem_for(day + timedelta(days=1)))
    assert anna.get(TODAY) == before


def test_answers_survive_a_claim_and_are_exported_and_deleted(anna, club, on_day):
    played = solve(anna)["played"]
    member = club.add("Anna P")
    code = club.organiser.expect(201, "POST", f"/clubs/{club.slug}/members/{member}/claim-code/")
    anna.expect(200, "POST", "/me/claims/", {"code": code["code"]})
    (saved,) = anna.get("/me/export/")["puzzle_answers"]
    assert (saved["puzzle"], saved["played"], saved["correct"]) == (str(DAY), played, True)
    anna.expect(204, "POST", "/me/delete/", {"password": PASSWORD})
    assert (PuzzleAnswer.objects.count(), Puzzle.objects.count()) == (0, 1)


@pytest.mark.any_database
def test_every_packaged_problem_has_one_clear_answer_that_habit_misses():
    kinds = set()
    for problem in read_problems():
        position = problem.position()
        seen, best = view(position, position.turn), problem.verdicts[0]
        assert sorted(v.move for v in problem.verdicts) == sorted(map(str, seen.legal_moves))
        assert len(seen.hand) <= puzzles.LARGEST_HAND
        assert len(distinct_plays(seen, puzzles.MASKS)) >= puzzles.FEWEST_CHOICES
        assert not problem.is_solved_by(puzzles.by_habit(seen))
        for verdict in problem.verdicts:
            move = read_move(verdict.move)
            is_mirror = effect(position, move) == effect(position, read_move(best.move))
            assert problem.is_solved_by(move) == is_mirror
            assert is_mirror or best.chance - verdict.chance > puzzles.CLEAR_GAP - 0.001
            assert sentence(verdict.reason)
        kinds.add(bool(seen.boneyard))
    assert kinds == {True, False}


def effect(position, move):
    return move.tile, sorted(end.shows for end in position.after(move).line.ends)


@pytest.mark.long
@pytest.mark.any_database
def test_a_seed_makes_the_same_file_again(tmp_path):
    for name in "ab":
        write_problems(puzzles.find_problems(1, seed=3), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert len(read_problems(tmp_path / "a")) == 1
