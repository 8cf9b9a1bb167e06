"""The ways into a league and out of it."""

from uuid import UUID

from leagues.entries import entries as entry_services
from tests.leagues.random_seasons.registry import leagues, open_leagues, step
from tests.leagues.random_seasons.world import Step, at_the_desk


def free_players(world, subject, count):
    """Returns members who have no place there, and makes new ones if there are too few."""
    view, model = world.view, world.model
    stage = view.stage_of(subject) if subject and subject.id in view.leagues else []
    taken = {player for league in stage for player in league.players(league.entries)}
    taken |= {signup["player"] for signup in subject.signups} if subject else set()
    free = [player for player in view.members if player not in taken | model.suspended]
    chosen = world.dice.sample(free, min(count, len(free)))
    return chosen + [world.new_member() for _ in range(count - len(chosen))]


def entrants(world, subject, count):
    size = {"pairs": 2, "teams": 3}.get(world.shape.entry, 1)
    if subject and subject.id in world.view.leagues and not subject.boards:
        size = 1 + subject.pairs
    players = free_players(world, subject, count * size)
    found = [{"players": players[at : at + size]} for at in range(0, len(players), size)]
    for team in found if world.shape.entry == "teams" else ():
        world.teams += 1
        captain = max(team["players"], key=lambda p: (p == world.organiser, p in world.tokens))
        venue = world.dice.choice(["", "Lion", "Ship"])
        team |= {"name": f"Team {world.teams}", "captain": captain, "venue": venue}
    return found


def entries(wanted):
    def targets(world):
        own = ((league, e) for league in open_leagues(world) for e in league.entries.values())
        return [(league, entry) for league, entry in own if wanted(league, entry)]

    return targets


def taking_signups(world):
    return [(subject,) for subject in world.view.subjects if subject.takes_signups]


def signed_up(world):
    own = ((subject, one) for (subject,) in taking_signups(world) for one in subject.signups)
    return [(subject, one["player"]) for subject, one in own if world.can_log_in(one["player"])]


@step(leagues(lambda league: len(league.entries) < (8 if league.format == "tables" else 5)))
def enter(world, league):
    (entrant,) = entrants(world, league, 1)
    return Step("enter", world.organiser, ("POST", f"{league.path}entries/", entrant))


@step(leagues(lambda league: True))
def enter_anybody(world, league):
    """They may have a place already, or have left, or be suspended or deleted."""
    (entrant,) = entrants(world, league, 1)
    known = [pk for one in world.view.leagues.values() for pk in one.players(one.entries)]
    others = [*known, *(pk for pk in world.tokens if not world.can_log_in(pk))]
    entrant["players"][-1] = world.dice.choice(others or entrant["players"])
    entrant |= {"captain": None} if league.boards else {}
    return Step("enter_anybody", world.organiser, ("POST", f"{league.path}entries/", entrant))


@step(taking_signups)
def sign_up(world, subject):
    """Somebody who has been named as a partner answers before anybody else comes."""
    signed = {one["player"] for one in subject.signups}
    named = [(one["partner"], one["player"]) for one in subject.signups if one["partner"]]
    asked = [pair for pair in named if pair[0] not in signed and world.can_log_in(pair[0])]
    if asked:
        player, partner = asked[0]
    else:
        people = free_players(world, subject, 1 + subject.pairs)
        people = [one if one in world.tokens else world.new_member(True) for one in people]
        player, partner = people[0], people[1] if subject.pairs else None
    request = "POST", f"{subject.path}signup/", {"partner": partner}
    signup = subject.id, player
    return Step("sign_up", player, request, record=lambda _: world.model.signups.add(signup))


@step(signed_up)
def sign_off(world, subject, player):
    def record(_):
        world.model.sign_off(player, subject.id)

    return Step("sign_off", player, ("DELETE", f"{subject.path}signup/"), record=record)


@step(taking_signups, weight=1)
def change_capacity(world, subject):
    body = {"capacity": max(2, (subject.capacity or 4) + world.dice.choice([-1, 1]))}
    return Step("change_capacity", world.organiser, ("PATCH", subject.path, body))


@step(entries(lambda league, entry: not entry["withdrawn"] and league.active[1:]))
def withdraw(world, league, entry):
    request = "POST", f"{league.path}entries/{entry['id']}/withdraw/"
    return Step("withdraw", world.organiser, request)


@step(entries(lambda league, entry: entry["withdrawn"]))
def reinstate(world, league, entry):
    request = "POST", f"{league.path}entries/{entry['id']}/reinstate/"
    return Step("reinstate", world.organiser, request)


@step(entries(lambda league, entry: not league.has_begun), weight=1)
def remove_entry(world, league, entry):
    def record(_):
        for player in entry["players"]:
            world.model.sign_off(player, league.id)

    service = at_the_desk(league, entry_services.remove_entry, UUID(entry["id"]))
    return Step("remove_entry", world.organiser, None, service, record, (league.id, entry["id"]))


@step(entries(lambda league, entry: league.boards or league.pairs))
def transfer(world, league, entry):
    """A member with no place, who may have just left another side, replaces one of this side."""
    players = list(entry["players"]) or [None]
    (players[world.dice.randrange(len(players))],) = free_players(world, league, 1)
    body = {"players": players}
    if league.boards and entry["captain"] not in players:
        body["captain"] = world.dice.choice(players)

    def record(_):
        for player in set(entry["players"]) - set(players):
            world.model.sign_off(player, league.id)

    request = "PATCH", f"{league.path}entries/{entry['id']}/", body
    return Step("transfer", world.organiser, request, record=record)


@step(entries(lambda league, entry: True), weight=1)
def adjust(world, league, entry):
    points = world.dice.choice([-2, -0.5, 1])
    body = {"entry": entry["id"], "points": points, "reason": "By the committee"}

    def record(_):
        world.model.adjustments.append((entry["id"], points))

    request = "POST", f"{league.path}adjustments/", body
    return Step("adjust", world.organiser, request, record=record)
