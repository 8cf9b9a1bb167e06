"""One club, its people, and the way that a step is taken in it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.db import connection, transaction

from conventions.refusals import Refusal
from leagues.clubs.members import add_member
from leagues.season.locks import organising
from leagues.season.season import get_league
from players.models import Account, Club
from players.services.logins import issue_token
from tests.leagues.random_seasons.model import Model
from tests.leagues.random_seasons.reader import Reader
from tests.leagues.random_seasons.view import View, stored_rows
from tests.support.direct import person
from tests.support.forms import logged_in
from tests.support.people import PASSWORD, refusal


@dataclass
class Step:
    name: str
    author: str  # a player's id
    request: tuple | None = None  # the method, the path and any body
    service: Callable | None = None  # for a step that has no route; it takes the author's account
    record: Callable = lambda answer: None  # tells the model, if the step is accepted
    about: tuple = ()  # for the log
    must_be: str | None = None  # the start of a refusal that the manual promises


def at_the_desk(league, service, *arguments):
    """Returns a Step's `service`, which calls one of the desk's with the league locked."""

    def call(account):
        with organising(get_league(league.id), account) as season:
            service(season, account, *arguments)

    return call


class World:
    def __init__(self, club, clock, shape, dice):
        self.slug, self.clock, self.shape, self.dice = club.slug, clock, shape, dice
        self.root, self.organiser = club.root.id, club.organiser.id
        self.tokens = {one.id: one.token for one in (club.root, club.organiser)}
        self.names = {self.root: "root", self.organiser: "olga"}
        self.model, self.log, self.client = Model(), [], person()
        self.read = Reader(club.organiser.token)
        self.size, self.rounds = shape.entries_a_league(dice), dice.choice([2, 3])
        self.teams = 0
        self.view = self.before = self.step = None

    @cached_property
    def desk(self):
        return logged_in("olga")

    def new_account(self):
        name = f"user{len(self.names)}"
        account = Account.objects.create_user(name, PASSWORD)
        player = str(account.player_id)
        self.tokens[player], self.names[player] = issue_token(account), name
        return player

    def new_member(self, has_account=False):
        """Most have an account. Joining is not a step, so nothing is checked after it."""
        has_account = has_account or self.dice.random() < 0.65
        name = f"paper{len(self.names)}"
        who = {"player": self.new_account()} if has_account else {"name": name}
        root, club = Account.objects.get(player=self.root), Club.objects.get(pk=self.slug)
        player = str(add_member(root, club, **who).player_id)
        self.names.setdefault(player, name)
        self.view.members.append(player)
        return player

    def can_log_in(self, player):
        return player in self.tokens and player not in self.model.deleted | self.model.suspended

    def look(self):
        """Reads everything again, unless nothing that is stored has changed."""
        self.before, rows = self.view, stored_rows()
        if not self.view or rows != self.view.rows:
            connection.check_constraints()  # as a commit would, which never comes in a test
            self.view = View.read(self.read, self.slug, rows)

    def send(self, step):
        """Returns the answer, and the refusal if there is one. A 500 is raised by the client."""
        if step.service:
            try:
                return step.service(Account.objects.get(player=step.author)), None
            except Refusal as refused:
                return None, f"{refused.status} {refused.code}"
        self.client.token = self.tokens[step.author]
        answer = self.client.send(*step.request)
        assert answer.status_code < 500, answer.text
        if answer.status_code >= 400:
            return answer.json(), refusal(answer)
        return answer.content and answer.json(), None

    def refusal_of(self, step):
        """Tries a step, and takes it back."""
        with transaction.atomic():
            refused = self.send(step)[1]
            transaction.set_rollback(True)
        return refused

    def take(self, step):
        self.clock.shift(timedelta(minutes=1))
        self.step, self.rows_before = step, stored_rows()
        said = " ".join(map(str, (*(step.request or ()), *step.about)))
        self.log.append(f"{self.names[step.author]}: {step.name} {said}")
        answer, self.refused = self.send(step)
        self.log[-1] += f"  REFUSED {self.refused} {answer or ''}" if self.refused else ""
        self.look()
        if not self.refused:
            step.record(answer)
        self.remember_names()

    def remember_names(self):
        for subject in self.view.subjects:
            self.names[subject.id] = f"<{subject.name}>"
        for league in self.view.leagues.values():
            self.names |= {pk: f"[{entry['name']}]" for pk, entry in league.entries.items()}
            for pk, fixture in league.fixtures.items():
                self.names[pk] = f"<round {fixture['round']}: {' v '.join(fixture['names'])}>"

    def in_words(self, text):
        for pk, name in self.names.items():
            text = text.replace(pk, name)
        return text
