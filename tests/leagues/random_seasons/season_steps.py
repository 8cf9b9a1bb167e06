"""An organiser's steps through a season: pairing, dating, closing and advancing."""

from datetime import timedelta

from django.utils import timezone

from leagues.season.status import set_status
from tests.leagues.random_seasons.entry_steps import entrants
from tests.leagues.random_seasons.registry import always, leagues, step
from tests.leagues.random_seasons.result_steps import unsettled
from tests.leagues.random_seasons.world import Step, at_the_desk

ZONES = ["UTC", "Europe/Moscow", "America/New_York", "Pacific/Auckland"]
DESK_PAGES = ["change", "table", "rounds", "entries", "history", "close"]


def competitions(wanted):
    return lambda world: [(one,) for one in world.view.competitions.values() if wanted(one)]


def a_day(world):
    return str(timezone.now().date() + timedelta(days=world.dice.randrange(-9, 10)))


def signup_terms(world, places):
    if world.shape.entry == "teams":
        return {}
    return {"signup": "members", "capacity": places}


def create(world):
    shape, body = world.shape, {"club": world.slug, "name": "Winter 2027"}
    settings = shape.settings(world.dice)
    if shape.plan == "league":
        body |= settings | signup_terms(world, world.size - 1)
        return Step("create", world.organiser, ("POST", "/leagues/", body))
    body |= {"plan": shape.terms(world.dice), "league": settings}
    body |= {} if shape.plan == "series" else signup_terms(world, 2)
    return Step("create", world.organiser, ("POST", "/competitions/", body))


def fill(world, competition):
    signed = [one for one in competition.signups if one["status"] == "entered"]
    sides = [sorted(filter(None, (s["player"], s["partner"])), key=world.names.get) for s in signed]
    entries = [{"players": side} for at, side in enumerate(sides) if side not in sides[:at]]
    entries += entrants(world, competition, max(0, 2 * world.size - len(entries)))
    return Step("fill", world.organiser, ("POST", f"{competition.path}fill/", {"entries": entries}))


def add_evening(world, series):
    name = f"Evening {len(series.leagues) + 1}"
    body = {"club": world.slug, "name": name, "competition": series.id}
    body |= signup_terms(world, world.size - 1)
    return Step("add_evening", world.organiser, ("POST", "/leagues/", body))


@step(leagues(lambda league: league.format != "round_robin" or not league.has_begun))
def pair(world, league, with_everybody=False):
    body = {"number": league.last_round + 1}
    if league.format in ("swiss", "tables") and league.active[2:] and not with_everybody:
        body[world.dice.choice(["absent", "excused"])] = [world.dice.choice(league.active)]
    return Step("pair", world.organiser, ("POST", f"{league.path}rounds/", body))


@step(competitions(lambda competition: competition.has_begun and not competition.next), weight=1)
def pair_all(world, competition):
    running = [league for league in world.view.leagues_of(competition) if league.is_open]
    body = {"number": 1 + min((league.last_round for league in running), default=0)}
    return Step("pair_all", world.organiser, ("POST", f"{competition.path}rounds/", body))


@step(leagues(lambda league: league.has_begun))
def undo(world, league):
    return Step("undo", world.organiser, ("DELETE", f"{league.path}rounds/{league.last_round}/"))


@step(leagues(lambda league: True))
def set_calendar(world, league):
    body = {"first": a_day(world), "time": world.dice.choice(["19:30", "19:30", None])}
    path = world.view.competitions.get(league.competition, league).path
    return Step("set_calendar", world.organiser, ("PUT", f"{path}calendar/", body))


@step(leagues(lambda league: league.has_begun))
def redate(world, league):
    path = f"{league.path}rounds/{world.dice.randint(1, league.last_round)}/"
    return Step("redate", world.organiser, ("PATCH", path, {"date": a_day(world)}))


@step(unsettled)
def move_fixture(world, league, fixture):
    body = {"starts_at": f"{a_day(world)}T20:15:00Z", "venue": "The hall"}
    return Step("move_fixture", world.organiser, ("PATCH", f"/fixtures/{fixture['id']}/", body))


@step(always, weight=1)
def change_zone(world):
    body = {"time_zone": world.dice.choice([zone for zone in ZONES if zone != world.view.zone])}
    return Step("change_zone", world.organiser, ("PATCH", f"/clubs/{world.slug}/", body))


@step(lambda world: [(league,) for league in world.view.leagues.values()], weight=1)
def look_days_later(world, league):
    """The organiser opens one of the pages about a league."""
    pages = [f"/admin/leagues/league/{league.id}/{name}/" for name in DESK_PAGES]
    pages += [league.path, f"{league.path}calendar.ics", f"{league.path}screen/"]
    pages += [f"/clubs/{world.slug}/honours/", f"/admin/players/club/{world.slug}/change/"]
    if league.competition:
        own = f"/admin/leagues/competition/{league.competition}"
        pages += [f"{own}/change/", f"{own}/advance/", f"/competitions/{league.competition}/"]
    page = world.dice.choice(pages)
    world.clock.shift(timedelta(days=1))

    def service(account):
        assert world.desk.get(page, follow=True).status_code == 200

    return Step("look_days_later", world.organiser, None, service, about=(page,))


@step(leagues(lambda league: league.has_begun), weight=1)
def close(world, league):
    return Step("close", world.organiser, ("POST", f"{league.path}close/"))


@step(
    leagues(lambda league: league.unsettled and league.unsettled != [*league.fixtures.values()]),
    weight=1,
)
def close_early(world, league):
    request = "POST", f"{league.path}close/", {"void_unplayed": True}
    return Step("close_early", world.organiser, request)


@step(lambda world: [(league,) for league in world.view.leagues.values() if not league.is_open])
def reopen(world, league):
    service = at_the_desk(league, set_status, "open", "A result was wrong")
    return Step("reopen", world.organiser, None, service, about=(league.id,))


@step(competitions(lambda competition: competition.has_begun and competition.kind != "series"))
def advance(world, competition):
    """Where entries are level, the organiser prefers the one that the table lists first."""
    first_stage = world.view.leagues_of(competition, "division", "group")
    order = [row["entry"] for league in first_stage for row in league.table]
    order += [pk for league in first_stage for pk in league.entries if pk not in order]
    return Step(
        "advance", world.organiser, ("POST", f"{competition.path}advance/", {"order": order})
    )


@step(competitions(lambda competition: competition.has_advanced))
def take_back_advance(world, competition):
    """Deletes next season, which reopens the last, or else the finals or the plate."""
    view = world.view
    made = view.competitions.get(competition.next)
    made = made or world.dice.choice(view.leagues_of(competition, "finals", "plate"))
    reopened = tuple(league.id for league in view.leagues_of(competition))
    return Step("take_back_advance", world.organiser, ("DELETE", made.path), about=reopened)
