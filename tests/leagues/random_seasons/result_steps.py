"""What people send about a fixture: results, cards and postponements."""

from dataclasses import replace

from tests.leagues.random_seasons.model import Result, boards_won
from tests.leagues.random_seasons.registry import open_leagues, step
from tests.leagues.random_seasons.view import UNSETTLED
from tests.leagues.random_seasons.world import Step


def fixtures(world):
    own = ((league, f) for league in open_leagues(world) for f in league.fixtures.values())
    return [(league, fixture) for league, fixture in own if fixture["entries"][1:]]


def unsettled(world):
    return [(league, f) for league, f in fixtures(world) if f["outcome"] in UNSETTLED]


def settled(world):
    return [(league, f) for league, f in fixtures(world) if f["outcome"] not in UNSETTLED]


def with_cards(world):
    return [(league, fixture) for league, fixture in unsettled(world) if league.has_cards]


def captained(world):
    return [
        (league, fixture, side)
        for league, fixture in with_cards(world)
        for side, captain in enumerate(fixture["captains"] or ())
        if world.can_log_in(captain)
    ]


def waiting(world):
    return [(league, f) for league, f in unsettled(world) if world.model.waiting_card(f)]


def to_answer(world):
    return [
        (league, fixture, side)
        for league, fixture, side in captained(world)
        if world.model.waiting_card(fixture) and fixture["sent_by"] == 1 - side
    ]


def score(dice):
    return dice.sample([dice.randrange(101, 104), dice.choice([0, 37, 37, 73])], 2)


def random_totals(dice, league, fixture):
    if league.best_of:
        return dice.sample([2, dice.randrange(2)], 2)
    if league.boards:
        count = len(league.boards)
        level = count / 2 if league.format == "knockout" else None
        won = dice.choice([won for won in range(count + 1) if won != level])
        return [won, count - won]
    if league.is_rotating:
        return score(dice) * 2
    seats = len(fixture["entries"])
    totals = [*score(dice), *(dice.choice([10, 37, None]) for _ in range(seats - 2))]
    return dice.sample(totals, seats)


def random_board(dice, players):
    chance = dice.random()
    if chance < 0.6:
        return {"players": players, "totals": score(dice)}
    if chance < 0.9:
        return {"players": players, "winner": dice.randrange(2)}
    absent = dice.randrange(2)
    return {"players": [[] if s == absent else players[s] for s in (0, 1)], "absent": [absent]}


def random_card(dice, league, fixture):
    squads, boards, decider = fixture["players"], [], None
    while league.best_of and max(boards_won(boards)) < 2:
        boards.append(random_board(dice, squads))
    orders = [dice.sample(squad, len(squad)) for squad in squads]
    for number, size in enumerate(league.boards or ()):
        players = [order[number : number + 1] if size == 1 else order[:2] for order in orders]
        if short := [side for side in (0, 1) if len(players[side]) < size]:
            named = [[] if side in short else players[side] for side in (0, 1)]
            boards.append({"players": named, "absent": short})
        else:
            boards.append(random_board(dice, players))
    totals = boards_won(boards)
    if league.format == "knockout" and totals[0] == totals[1]:
        decider = random_board(dice, [order[:1] for order in orders])
    return Result("played", fixture["entries"], totals, boards=boards, decider=decider)


def _if_changed(fixture, record):
    """Sending what stands already is a repeat, and is no news to the model."""
    return lambda answer: answer["version"] == fixture["version"] or record()


def bare_result(world, name, league, fixture, outcome, totals=None, absent=()):
    entries, body = fixture["entries"], {"outcome": outcome, "version": fixture["version"]}
    body |= {"totals": totals} if totals else {"absent": [entries[seat] for seat in absent]}
    body |= {} if fixture["outcome"] in UNSETTLED else {"reason": "Mistyped"}
    absent = [seat for seat, total in enumerate(totals or ()) if total is None] or sorted(absent)
    result = Result(outcome, entries, totals, absent, sender=world.organiser)
    record = _if_changed(fixture, lambda: world.model.report(league, fixture, result))
    request = "PUT", f"/fixtures/{fixture['id']}/result/", body
    return Step(name, world.organiser, request, record=record)


def card_step(world, name, fixture, card, side=None):
    author = world.organiser if side is None else fixture["captains"][side]
    body = {"version": fixture["version"], "boards": card.boards}
    body |= {"decider": card.decider} if card.decider else {}
    body |= {} if side is None else {"as_captain": True}
    body |= {} if fixture["outcome"] in UNSETTLED else {"reason": "Mistyped"}
    card = replace(card, sender=author)
    record = _if_changed(fixture, lambda: world.model.send_card(fixture, card, side))
    return Step(name, author, ("PUT", f"/fixtures/{fixture['id']}/card/", body), record=record)


@step(unsettled)
def send_score(world, league, fixture, name="send_score"):
    totals = random_totals(world.dice, league, fixture)
    return bare_result(world, name, league, fixture, "played", totals)


@step(waiting)
def send_equal_score(world, league, fixture):
    totals = world.model.waiting_card(fixture).totals
    return bare_result(world, "send_equal_score", league, fixture, "played", totals)


@step(with_cards)
def send_card(world, league, fixture, name="send_card"):
    return card_step(world, name, fixture, random_card(world.dice, league, fixture))


@step(captained)
def send_as_captain(world, league, fixture, side):
    card = random_card(world.dice, league, fixture)
    return card_step(world, "send_as_captain", fixture, card, side)


@step(to_answer)
def dispute(world, league, fixture, side):
    return card_step(world, "dispute", fixture, random_card(world.dice, league, fixture), side)


@step(to_answer)
def send_the_same(world, league, fixture, side):
    return card_step(world, "send_the_same", fixture, world.model.waiting_card(fixture), side)


@step(waiting)
def confirm(world, league, fixture):
    card, other = world.model.waiting_card(fixture), fixture["captains"][1 - fixture["sent_by"]]
    request = "POST", f"/fixtures/{fixture['id']}/confirm/", {"version": fixture["version"]}
    author = other if world.can_log_in(other) else world.organiser
    return Step("confirm", author, request, record=lambda _: world.model.count(fixture, card))


@step(settled)
def correct(world, league, fixture):
    by_card = league.has_cards and world.dice.random() < 0.6
    return (send_card if by_card else send_score)(world, league, fixture, "correct")


def replaced(world):
    """Returns what was sent for a fixture that has the same entries still, and does not stand."""
    model = world.model
    return [
        (league, fixture, sent)
        for league, fixture in fixtures(world)
        for sent in model.sent.get(fixture["id"], ())
        if [*map(model.now, sent.entries)] == fixture["entries"]
        and (fixture["totals"], fixture["outcome"]) != (sent.totals, "played")
    ]


@step(replaced)
def restore(world, league, fixture, sent):
    model, path = world.model, f"/fixtures/{fixture['id']}/submissions/"
    listed = next(one for one in world.read(path) if model.is_listed_as(sent, one))
    body = {"version": fixture["version"], "reason": "It was right after all"}

    def record(_):
        model.count(fixture, sent) if sent.boards else model.count_score(league, fixture, sent)

    request = "POST", f"{path}{listed['id']}/restore/", body
    return Step("restore", world.organiser, request, record=record)


@step(unsettled)
def postpone(world, league, fixture):
    return bare_result(world, "postpone", league, fixture, "postponed")


@step(fixtures)
def forfeit(world, league, fixture):
    seats = range(len(fixture["entries"]))
    count = 1 if league.is_rotating else len(seats) - (world.dice.random() < 0.85)
    absent = world.dice.sample(seats, count)
    return bare_result(world, "forfeit", league, fixture, "forfeit", absent=absent)


@step(fixtures)
def void_or_clear(world, league, fixture):
    outcome = world.dice.choice(["void", "pending"])
    return bare_result(world, "void_or_clear", league, fixture, outcome)


@step(lambda world: [(league, f) for league, f in unsettled(world) if f["online"]])
def start_match(world, league, fixture):
    """The invitation is never answered, so later steps find a match that waits."""
    player = world.dice.choice(league.players(fixture["entries"]))
    request = "POST", f"/fixtures/{fixture['id']}/match/", {"kind": "online"}
    return Step("start_match", player, request)
