"""Running a club through the API."""


class Club:
    def __init__(self, root, organiser, slug="riverside", **fields):
        self.root, self.organiser, self.slug = root, organiser, slug
        body = {"slug": slug, "name": slug.title(), "organisers": [organiser.id], **fields}
        root.expect(201, "POST", "/clubs/", body)
        self.members = f"/clubs/{slug}/members/"

    def add(self, who, **fields):
        """A name, or a person with an account. Gives the player's id."""
        if isinstance(who, str):
            return self.organiser.expect(201, "POST", self.members, {"name": who, **fields})[
                "player"
            ]
        return self.root.expect(201, "POST", self.members, {"player": who.id, **fields})["player"]

    def league(self, format, entrants=(), **settings):
        body = {"club": self.slug, "name": "Spring", "format": format, **settings}
        league = League(self, self.organiser.expect(201, "POST", "/leagues/", body))
        for who in entrants:
            league.enter(who)
        return league

    def competition(self, plan, entrants=(), format="round_robin", terms=None, **settings):
        entries = [{"players": [self.add(who)]} for who in entrants]
        body = {"club": self.slug, "name": "Winter 2027", "plan": plan, "entries": entries}
        body |= {"league": {"format": format, **settings}, **(terms or {})}
        return Competition(self, self.organiser.expect(201, "POST", "/competitions/", body))


class Competition:
    def __init__(self, club, created):
        self.club, self.organiser, self.created, self.id = (
            club,
            club.organiser,
            created,
            created["id"],
        )
        self.path = f"/competitions/{self.id}/"

    @property
    def leagues(self):
        found = [League(self.club, one) for one in self.organiser.get(self.path)["leagues"]]
        for league in found:
            league.entries = {
                e["name"]: e["id"] for e in self.organiser.all(f"{league.path}entries/")
            }
        return found

    def names(self):
        """Each league's entries by seed, as one word."""
        return ["".join(league.entries) for league in self.leagues]

    def play(self):
        """All that is paired, or the first round. The name that sorts first wins."""
        self.organiser.send("POST", f"{self.path}rounds/", {"number": 1})
        for league in self.leagues:
            league.first_name_wins()

    def advance(self, **body):
        return Competition(
            self.club, self.organiser.expect(200, "POST", f"{self.path}advance/", body)
        )


class League:
    def __init__(self, club, created):
        self.club, self.organiser, self.created, self.id = (
            club,
            club.organiser,
            created,
            created["id"],
        )
        self.path, self.entries = f"/leagues/{self.id}/", {}

    def enter(self, *who):
        entry = self.organiser.expect(
            201, "POST", f"{self.path}entries/", {"players": list(map(self.club.add, who))}
        )
        self.entries[entry["name"]] = entry["id"]
        return entry

    def withdraw(self, name):
        return self.organiser.expect(
            200, "POST", f"{self.path}entries/{self.entries[name]}/withdraw/"
        )

    def reinstate(self, name):
        path = f"{self.path}entries/{self.entries[name]}/reinstate/"
        return self.organiser.expect(200, "POST", path)

    def pair(self, number, **body):
        return self.organiser.expect(
            201, "POST", f"{self.path}rounds/", {"number": number, **body}
        )["fixtures"]

    def rounds(self):
        return [round["fixtures"] for round in self.organiser.all(f"{self.path}rounds/")]

    def report(self, fixture, outcome="played", **body):
        return self.organiser.expect(200, "PUT", result_of(fixture), {"outcome": outcome, **body})

    def first_wins(self, fixtures):
        """Of those still to be played."""
        return [
            self.report(f, totals=[101, 60, 30, 10][: len(f["entries"])])
            for f in fixtures
            if f["outcome"] == "pending"
        ]

    def first_name_wins(self):
        for fixture in (f for round in self.rounds() for f in round if f["outcome"] == "pending"):
            winner = min(fixture["names"])
            self.report(
                fixture, totals=[101 if name == winner else 60 for name in fixture["names"]]
            )

    def do(self, method, what, body=None, status=200):
        return self.organiser.expect(status, method, f"{self.path}{what}", body)

    def table(self, *columns):
        rows = self.organiser.get(f"{self.path}standings/")["rows"]
        return [tuple(row[column] for column in columns) for row in rows] if columns else rows


def result_of(fixture):
    return f"/fixtures/{fixture['id']}/result/"


def who_plays(fixtures):
    return " ".join("".join(fixture["names"]) for fixture in fixtures)
