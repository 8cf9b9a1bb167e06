"""A league of teams, through the API."""

BOARDS = [1, 1, 2]


class Teams:
    """Team "A" has the players "A1" to "A3". A captain with a login takes the first place."""

    def __init__(self, club, names="AB", captains=(), venues=(), format="round_robin", **settings):
        self.league = club.league(format, **{"boards": BOARDS, **settings})
        self.club, self.path, self.squads = club, self.league.path, {}
        for name in names:
            self.enter(name, dict(captains).get(name), dict(venues).get(name, ""))

    def enter(self, name, captain=None, venue=""):
        squad = [self.club.add(captain or f"{name}1")]
        squad += [self.club.add(f"{name}{number}") for number in (2, 3)]
        body = {"name": name, "players": squad, "captain": squad[0], "venue": venue}
        self.league.entries[name] = self.league.do("POST", "entries/", body, 201)["id"]
        self.squads[name] = squad

    def entry(self, name):
        return f"{self.path}entries/{self.league.entries[name]}/"

    def change(self, name, /, **body):
        return self.club.organiser.expect(200, "PATCH", self.entry(name), body)

    def card(self, fixture, *results):
        """Each is a board's totals, or its winner."""
        home, away = (self.squads[name] for name in fixture["names"])
        seats = [slice(0, 1), slice(1, 2), slice(0, 2)]
        return [
            {
                "players": [home[at], away[at]],
                "totals" if isinstance(result, list) else "winner": result,
            }
            for at, result in zip(seats, results, strict=False)
        ]

    def averages(self, **query):
        rows = self.club.organiser.get(f"{self.path}players/", **query)["rows"]
        return [(row["name"], row["played"], row["won"]) for row in rows]


def card_path(fixture, step="card"):
    return f"/fixtures/{fixture['id']}/{step}/"


def send(person, fixture, boards, **more):
    body = {"version": fixture["version"], "boards": boards, **more}
    return person.expect(200, "PUT", card_path(fixture), body)


def refused(person, fixture, boards, **more):
    body = {"version": fixture["version"], "boards": boards, **more}
    return person.refused("PUT", card_path(fixture), body)


def confirm(person, fixture):
    return person.expect(
        200, "POST", card_path(fixture, "confirm"), {"version": fixture["version"]}
    )
