"""The review of a finished match, and the queue in which it waits."""

from datetime import timedelta
from unittest.mock import ANY

import pytest
from django.utils import timezone

from coach import judging
from coach.models import Review
from coach.reviews import asking, thinking
from coach.reviews.thinking import Thinker
from games.services.bots import Bots
from tests.support.coach import SHORT, answer, finished, play_out_against_bots, think
from tests.support.people import at
from tests.support.play import WALL, beat, play_on, start
from tests.support.sheets import new_sheet
from tests.support.worker import wait

pytestmark = pytest.mark.usefixtures("quick_coach")


def pass_time(time_machine, **span):
    time_machine.move_to(timezone.now() + timedelta(**span))


def test_a_review_adds_up(anna, boris, visitor):
    match = finished(anna, boris, rules={"target": 30})
    assert visitor.get(at(match, "review"))["status"] == "pending"
    review = answer(visitor, match)
    assert review["status"] == "ready"
    events = {event["number"]: event for event in anna.events(match)}
    for decision in review["decisions"]:
        event, played, options = events[decision["event"]], decision["played"], decision["options"]
        assert (event["seat"], event["tile"]) == (decision["seat"], played["tile"])
        chances = [option["chance"] for option in options]
        assert chances == sorted(chances, reverse=True)
        (chosen,) = (option["chance"] for option in options if option["move"] == played)
        assert decision["cost"] == round(chances[0] - chosen, 4)
        assert decision["grade"] == judging.grade_of(decision["cost"])
        assert decision["text"]
    for seat, own in enumerate(review["seats"]):
        made = [decision for decision in review["decisions"] if decision["seat"] == seat]
        assert own["choices"] == len(made) > 0
        assert own["cost"] == pytest.approx(sum(decision["cost"] for decision in made))
        assert own["blunders"] == sum(decision["cost"] >= 0.04 for decision in made)
        won, theirs = match["seats"][seat]["place"] == 1, review["seats"][1 - seat]
        assert own["luck"] == pytest.approx(won - own["start"] + own["cost"] - theirs["cost"])
        first, *middle, last = review["graph"][seat]
        assert (first["chance"], last["chance"]) == (own["start"], won)
        assert len(middle) == len(made) + len(match["deals"]) - 1


def test_each_decision_has_the_table_that_its_seat_saw(anna, boris):
    people, tables = [anna, boris], {}
    match = start(*people, walls=[WALL], seed=1, **SHORT)
    while match["status"] == "playing":
        match = (mover := people[match["turn"]]).see(match)
        tables[match["version"] + 1] = match["table"]
        match = mover.move(match, match["table"]["legal_moves"][0])
    decisions = answer(anna, match)["decisions"]
    assert 0 < len(decisions) < len(tables)
    for decision in decisions:
        assert decision["table"] == tables[decision["event"]] | {"deadline": ANY}
        assert len(decision["options"]) == len(decision["table"]["legal_moves"])


def test_hidden_tiles_change_no_chance(anna, boris):
    def first_decision(wall):
        match = start(anna, boris, walls=[wall])
        match = (mover := [anna, boris][match["turn"]]).see(match)
        match = mover.do(mover.move(match, match["table"]["legal_moves"][0]), "resign")
        return answer(anna, match)["decisions"][0] | {"table": None}

    assert first_decision(WALL) == first_decision([*WALL[:6], *WALL[:5:-1]])


def test_the_text_is_in_the_readers_language(anna, boris, visitor):
    english = answer(anna, match := finished(anna, boris))["decisions"][0]
    russian = answer(visitor, match, headers={"Accept-Language": "ru"})["decisions"][0]
    assert english["text"].isascii()
    assert not russian["text"].isascii()


@pytest.mark.parametrize(("seats", "teams"), [(3, False), (4, True)])
def test_luck_sums_to_nothing_at_a_larger_table(anna, boris, clara, dmitri, seats, teams):
    people = [anna, boris, clara, dmitri][:seats]
    sums = answer(anna, finished(*people, rules={"target": 1, "teams": teams}))["seats"]
    assert sum(own["luck"] for own in sums) == pytest.approx(0, abs=0.001)
    assert (sums[0]["luck"] == sums[2]["luck"]) == teams


def test_a_move_by_autoplay_is_nobodys_choice(anna, boris, time_machine):
    match = start(anna, boris, walls=[WALL], seed=1, turn_seconds=60, **SHORT)
    by_autoplay = set()
    while match["status"] == "playing":
        turn = match["version"]
        match = play_on(match, [anna, boris], until=lambda m, turn=turn: m["version"] > turn + 4)
        wait(time_machine, 70)
        by_autoplay |= {event["number"] for event in anna.events(match, after=match["version"])}
        match = anna.see(match)
    decided = {decision["event"] for decision in answer(anna, match)["decisions"]}
    assert decided
    assert by_autoplay
    assert not decided & by_autoplay


def test_a_retry_is_reviewed_from_where_it_began(anna, boris, settings):
    settings.BOT_DELAY = 0
    old = finished(anna, boris)
    event = answer(anna, old)["decisions"][2]["event"]
    retry = anna.expect(201, "POST", at(old, "retry"), {"event": event, "bot": "easy"})
    hint = answer(anna, retry, "hint")
    review = answer(anna, play_out_against_bots(anna, retry))
    assert review["decisions"][0]["event"] == retry["version"] + 1
    starts = [own["start"] for own in review["seats"]]
    assert starts[retry["my_seat"]] == hint["options"][0]["chance"]
    assert sum(starts) == pytest.approx(1)
    assert review["graph"][0][0]["event"] == retry["version"]


def test_what_cannot_be_reviewed(anna, boris, monkeypatch):
    sheet = new_sheet(anna, anna, {"name": "Guest"}, totals=[101, 0])
    for match in (sheet, start(anna, boris), anna.create(anna, boris)):
        assert anna.refused("GET", at(match, "review")) == "409 not_reviewable"
    monkeypatch.setattr(asking, "MAX_EVENTS", 2)
    assert anna.refused("GET", at(beat(anna, boris), "review")) == "409 limit_reached"


def test_strangers_cannot_fill_the_queue(anna, boris, clara, visitor, monkeypatch):
    monkeypatch.setattr(asking, "MAX_STRANGERS_REVIEWS", 1)
    first, second = beat(anna, boris), beat(anna, boris)
    for _ in range(2):
        assert visitor.get(at(first, "review"))["status"] == "pending"
    for stranger in (visitor, clara):
        assert stranger.refused("GET", at(second, "review")) == "503 reviews_busy"
    assert anna.get(at(second, "review")) == visitor.get(at(second, "review"))


def test_only_new_work_counts_towards_a_limit(anna, boris, visitor, rate_limits):
    first, second = beat(anna, boris), beat(anna, boris)
    visitor.get(at(first, "review"))
    for _ in range(asking.VISITOR_REVIEWS.requests - 1):
        asking.VISITOR_REVIEWS.spend("127.0.0.1")
    assert visitor.refused("GET", at(second, "review")) == "429 throttled"
    assert answer(visitor, first)["status"] == "ready"


def test_who_is_served_first(anna, boris, clara, visitor, settings):
    settings.BOT_DELAY = 0
    background, strangers, players = (beat(anna, boris) for _ in range(3))
    anna.get("/me/progress/"), visitor.get(at(strangers, "review")), anna.get(at(players, "review"))
    tables = [clara.create(*seats, walls=[WALL]) for seats in both_ways(clara, {"bot": "easy"})]
    bots, mine = sorted(tables, key=lambda match: match["turn"] == match["my_seat"])
    clara.get(at(mine, "hint"))
    thinker = Thinker(Bots().move_due)
    thinker.think()
    assert clara.see(bots)["version"] > bots["version"]
    assert clara.get(at(mine, "hint"))["status"] == "ready"
    ready = []
    while thinker.think():
        done = Review.objects.filter(due_at=None).exclude(pk__in=ready)
        ready += [str(review.pk) for review in done]
    assert ready == [players["id"], strangers["id"], background["id"]]


def both_ways(*seats):
    return seats, seats[::-1]


def test_a_long_match_gives_way_and_goes_on_in_any_process(anna, boris, monkeypatch):
    whole = answer(anna, finished(anna, boris))
    monkeypatch.setattr(thinking, "STEP_SECONDS", 0)
    monkeypatch.setattr(thinking, "CHOICES_A_GO", 2)
    long, short = finished(anna, boris), beat(anna, boris)
    anna.get(at(long, "review")), anna.get(at(short, "review"))
    for _ in range(3):
        Thinker(lambda: False).think()
    statuses = [anna.get(at(match, "review"))["status"] for match in (long, short)]
    assert statuses == ["pending", "ready"]
    assert answer(anna, long)["graph"] == whole["graph"]


def test_a_step_that_outlasts_its_claim_stores_nothing(anna, boris, monkeypatch, time_machine):
    whole = answer(anna, finished(anna, boris))

    def overtaken(*arguments):
        monkeypatch.setattr(thinking, "judge", judging.judge)
        pass_time(time_machine, seconds=11)
        think()
        return judging.judge(*arguments)

    monkeypatch.setattr(thinking, "judge", overtaken)
    assert answer(anna, finished(anna, boris))["graph"] == whole["graph"]
    assert anna.get("/me/progress/")["months"][0]["matches"] == 2


def test_a_failing_match_holds_up_no_other(anna, boris, monkeypatch, time_machine):
    bad, good = finished(anna, boris), beat(anna, boris)
    with monkeypatch.context() as broken:
        broken.setattr(thinking, "judge", lambda *_: 1 / 0)
        assert [answer(anna, match)["status"] for match in (bad, good)] == ["pending", "ready"]
        for _ in range(thinking.MAX_ATTEMPTS):
            pass_time(time_machine, seconds=11)
            think()
    assert answer(anna, bad)["status"] == "failed"
    pass_time(time_machine, hours=1)
    assert answer(anna, bad)["status"] == "ready"


def test_one_request_gets_a_hint_or_a_review_from_a_real_service(server):
    (person,) = server.people(1)
    tables = [person.create(*seats, walls=[WALL]) for seats in both_ways(person, {"bot": "easy"})]
    match = max(tables, key=lambda match: match["turn"] == match["my_seat"])
    hint = person.get(at(match, "hint"))
    assert (hint["status"], bool(hint["text"])) == ("ready", True)
    assert person.move(match, hint["options"][0]["move"])["hints"] == 1
    person.do(match, "resign")
    review = server.visitor().get(at(match, "review"), wait=30)
    assert review["decisions"][0]["played"] == hint["options"][0]["move"]
