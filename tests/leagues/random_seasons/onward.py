"""The way to the end of a season, as the manual gives it."""

from tests.leagues.random_seasons import entry_steps, recount, result_steps, season_steps


def steps_onward(world):
    """Returns the steps of which one must be accepted. There are none once the season is over."""
    view = world.view
    competition = next(iter(view.competitions.values()), None)
    if competition and competition.kind != "series" and not competition.has_begun:
        return [season_steps.fill(world, competition)]
    is_due = competition and competition.kind != "series" and not competition.has_advanced
    own = view.leagues_of(competition) if competition else view.leagues.values()
    running = [league for league in own if league.is_open]  # and not next season's
    for league in running:
        if steps := _play(world, league):
            last = [] if league.unsettled or not league.has_begun else _if_nobody_can_meet(league)
            return steps + [make(world, league) for make in last]
        if not is_due:
            return [season_steps.close(world, league)]
    if is_due and not _has_too_few_for_finals(world, competition):
        return [season_steps.advance(world, competition)]
    if competition and competition.kind == "series" and not competition.leagues[1:]:
        return [season_steps.add_evening(world, competition)]
    return [season_steps.close(world, league) for league in running]


def _play(world, league):
    if league.unsettled:
        return _settle(world, league, league.unsettled[0])
    if not league.has_begun:
        is_first = league.role in (None, "event")
        if len(league.active) < max(4 if league.is_rotating else 2, world.size * is_first):
            is_keen = league.takes_signups and len(league.signups) <= len(league.active)
            is_keen = is_keen and len(league.active) < league.capacity
            if is_keen:
                return [entry_steps.sign_up(world, league), entry_steps.enter(world, league)]
            return [entry_steps.enter(world, league)]
    elif not _has_more_rounds(world, league):
        return []
    return [season_steps.pair(world, league, with_everybody=True)]


def _settle(world, league, fixture):
    """Captains go first if they can, but the organiser's score is always enough."""
    steps = [result_steps.send_score(world, league, fixture)]
    sides = [side for _, own, side in result_steps.captained(world) if own == fixture]
    if world.model.waiting_card(fixture):
        return [result_steps.confirm(world, league, fixture)]
    if sides and world.dice.random() < 0.85:
        steps.insert(0, result_steps.send_as_captain(world, league, fixture, sides[0]))
    elif league.has_cards and world.dice.random() < 0.7:
        steps.insert(0, result_steps.send_card(world, league, fixture))
    return steps


def _has_more_rounds(world, league):
    if league.format == "knockout":
        return not is_decided(world.model, league)
    if league.format == "round_robin":
        met = [set(fixture["entries"]) for fixture in league.fixtures.values()]
        return any({a, b} not in met for a in league.active for b in league.active if a != b)
    barred = world.model.deleted | world.model.banned
    able = [e for e in league.active if league.boards or barred.isdisjoint(league.players([e]))]
    enough = len(able) >= (4 if league.is_rotating else 2)
    return enough and league.last_round < world.rounds


def _if_nobody_can_meet(league):
    """A small Swiss soon runs out of new opponents, and then it ends."""
    return [season_steps.close] if league.format == "swiss" else []


def is_decided(model, league):
    """Says whether a knockout has played its final, or has nobody left in it."""
    if not league.last_round or league.unsettled:
        return False
    final = (len(league.played_rounds[0]["fixtures"]) - 1).bit_length() + 1
    last = league.played_rounds[-1]["fixtures"]
    winners = [recount.winner(fixture, recount.result_of(model, fixture)) for fixture in last]
    return league.last_round >= final or not any(winners)


def _has_too_few_for_finals(world, competition):
    """With fewer than two to go through, the competition ends with its groups."""
    if competition.kind != "groups":
        return False
    going, members = 0, set(world.view.members) - world.model.banned
    for group in world.view.leagues_of(competition):
        staying = [e for e in group.active if group.boards or members >= {*group.players([e])}]
        going += min(len(staying), competition.plan["advance"])
    return going < 2
