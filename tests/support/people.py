"""A client of the API, the same whether it talks to Django directly or to a real server."""

from operator import itemgetter

PASSWORD = "seven-of-matadors"


class Person:
    def __init__(self, http):
        self.http, self.id, self.token, self.username = http, None, None, None

    def send(self, method, path, body=None, headers=None, **options):
        if not path.startswith(("http", "/api/")):
            path = f"/api/v1{path}"
        token = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        return self.http.request(
            method, path, json=body, headers={**token, **(headers or {})}, **options
        )

    def expect(self, status, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.status_code == status, response.text
        return response.json() if response.content else None

    def get(self, path, **params):
        return self.expect(200, "GET", path, params=params or None)

    def all(self, path, **params):
        page = self.get(path, **params)
        rows = page["results"]
        while page["next"]:
            page = self.get(page["next"])
            rows += page["results"]
        return rows

    def refused(self, method, path, body=None, **options):
        return refusal(self.send(method, path, body, **options))

    def register(self, username, **fields):
        body = {"username": username, "password": PASSWORD, **fields}
        return self._become(self.expect(201, "POST", "/players/", body))

    def launch(self, **fields):
        return self._become(self.expect(201, "POST", "/anonymous-accounts/", fields))

    def seek(self, **terms):
        return self.expect(200, "POST", "/seeks/", terms)

    def change(self, **fields):
        return self.expect(200, "PATCH", "/me/", fields)

    def notices(self, *columns, **params):
        found = self.get("/me/notices/", **params)["notices"]
        return list(map(itemgetter(*columns), found)) if columns else found

    def log_in(self, username, password=PASSWORD):
        body = {"username": username, "password": password}
        return self._become(self.expect(201, "POST", "/tokens/", body))

    def _become(self, session):
        self.id, self.token = session["player"]["id"], session["token"]
        self.username = session["player"]["username"]
        return self

    def create(self, *seats, **fields):
        """Each seat is a person, or the seat's own JSON."""
        seats = [seat if isinstance(seat, dict) else {"player": seat.id} for seat in seats]
        return self.expect(201, "POST", "/matches/", {"seats": seats, **fields})

    def see(self, match):
        return self.get(at(match))

    def do(self, match, action, body=None):
        return self.expect(200, "POST", at(match, action), body)

    def move(self, match, move):
        return self.do(match, "moves", {"version": match["version"], **move})

    def events(self, match, **params):
        return self.get(at(match, "events"), **params)["events"]


def at(match, *parts):
    return "/".join(["/matches", match["id"], *map(str, parts), ""])


def refusal(response):
    """An error as one string: `409 match_full`, or `400 required seats`."""
    assert response.status_code >= 400, response.text
    error = response.json()["errors"][0]
    assert error["detail"]
    return " ".join(filter(None, [str(response.status_code), error["code"], error["attr"]]))
