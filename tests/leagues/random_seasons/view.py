"""What the club's organiser can read at one moment."""

from dataclasses import dataclass

from django.apps import apps
from django.db import connection

UNSETTLED = ("pending", "postponed")
APPS = ("games", "leagues", "notices", "players")


def stored_rows():
    """Returns every row of the service's own tables, by table."""
    rows = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if model._meta.app_label in APPS:
                cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                rows[model._meta.db_table] = set(map(repr, cursor.fetchall()))
    return rows


class Subject:
    """A league or a competition. The fields of its JSON are its attributes."""

    def __init__(self, read, path, shown):
        vars(self).update(shown, path=f"/{path}/{shown['id']}/", shown=shown)
        self.signups = [] if self.signup == "closed" else read(f"{self.path}signup/")


class Competition(Subject):
    def __init__(self, read, shown):
        super().__init__(read, "competitions", shown)
        self.kind, self.has_begun = self.plan["kind"], bool(self.leagues)
        has_finals = any(league["role"] == "finals" for league in self.leagues)
        self.has_advanced = bool(self.next) or has_finals
        self.table = read(f"{self.path}standings/") if self.kind == "series" else None
        self.takes_signups = self.signup != "closed" and not self.has_begun


class League(Subject):
    def __init__(self, read, shown, role):
        super().__init__(read, "leagues", shown)
        self.role, self.is_open = role, self.status == "open"
        self.entries = {entry["id"]: entry for entry in read(f"{self.path}entries/")}
        self.played_rounds = read(f"{self.path}rounds/")
        self.fixtures = {f["id"]: f for round in self.played_rounds for f in round["fixtures"]}
        self.table = read(f"{self.path}standings/")
        self.has_cards = bool(self.boards or self.best_of)
        self.averages = read(f"{self.path}players/") if self.has_cards and self.fixtures else []
        self.active = [pk for pk, entry in self.entries.items() if not entry["withdrawn"]]
        self.withdrawn = self.entries.keys() - self.active
        self.unsettled = [f for f in self.fixtures.values() if f["outcome"] in UNSETTLED]
        self.last_round = len(self.played_rounds)
        self.has_begun = bool(self.last_round) or not self.is_open
        self.takes_signups = self.signup != "closed" and not self.has_begun
        self.is_rotating = self.format == "tables" and self.rules["teams"]

    def players(self, entries):
        return [player for entry in entries for player in self.entries[entry]["players"]]

    def sides(self, fixture):
        """Returns the positions of the fixture's entries, by side."""
        seats = range(len(fixture["entries"]))
        return [[0, 2], [1, 3]] if self.is_rotating and seats[3:] else [[seat] for seat in seats]


@dataclass
class View:
    rows: dict
    zone: str
    members: list
    competitions: dict
    leagues: dict
    honours: dict

    @classmethod
    def read(cls, read, slug, rows):
        found = read(f"/competitions/?club={slug}")[::-1]
        roles = {league["id"]: league["role"] for one in found for league in one["leagues"]}
        leagues = sorted(read(f"/leagues/?club={slug}"), key=lambda league: league["name"])
        has_closed = any(league["status"] == "closed" for league in leagues)
        honours = read(f"/clubs/{slug}/honours/") if has_closed else []
        return cls(
            rows,
            read(f"/clubs/{slug}/")["time_zone"],
            [member["player"] for member in read(f"/clubs/{slug}/members/")],
            {one["id"]: Competition(read, one) for one in found},
            {one["id"]: League(read, one, roles.get(one["id"])) for one in leagues},
            {honour["league"]: honour["winners"] for honour in honours},
        )

    @property
    def subjects(self):
        return [*self.leagues.values(), *self.competitions.values()]

    @property
    def fixtures(self):
        return {pk: f for league in self.leagues.values() for pk, f in league.fixtures.items()}

    def leagues_of(self, competition, *roles):
        own = (self.leagues[league["id"]] for league in competition.leagues)
        return [league for league in own if league.role in roles or not roles]

    def is_over(self, league):
        """Says whether its stage is closed, and has nobody left to send on."""
        is_due = league.role in ("division", "group")
        is_due = is_due and not self.competitions[league.competition].has_advanced
        return not is_due and not any(one.is_open for one in self.stage_of(league))

    def stage_of(self, league):
        """Returns the leagues in which one person can have only one place between them."""
        if league.role in (None, "event"):
            return [league]
        roles = ("finals", "plate") if league.role in ("finals", "plate") else (league.role,)
        return self.leagues_of(self.competitions[league.competition], *roles)
