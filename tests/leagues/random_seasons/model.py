"""The test's own record of what people sent, and were told had been accepted."""

from collections import defaultdict
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Result:
    """Its lists are by the position of the fixture's entries."""

    outcome: str
    entries: list
    totals: list | None = None
    absent: list = field(default_factory=list)  # positions
    boards: list = field(default_factory=list)
    decider: dict | None = None
    players: list | None = None  # of a fixture that is one match
    sender: str | None = None

    @property
    def places(self):
        if self.decider:
            return [1 + (side != won_by(self.decider)) for side in (0, 1)]
        came = [total for total in self.totals if total is not None]
        return [own if own is None else 1 + sum(t > own for t in came) for own in self.totals]


def won_by(board):
    if board.get("totals"):
        return int(board["totals"][1] > board["totals"][0])
    if absent := board.get("absent"):
        return None if absent[1:] else 1 - absent[0]
    return board["winner"]


def boards_won(boards):
    return [sum(won_by(board) == side for board in boards) for side in (0, 1)]


class Model:
    def __init__(self):
        self.results = {}  # by fixture: the one that stands
        self.waiting = defaultdict(dict)  # by fixture and side: captains' cards, the newest last
        self.sent = defaultdict(list)  # by fixture: every card and bare score
        self.adjustments = []  # (entry, points)
        self.signups = set()  # (league or competition, player)
        self.merged = {}  # the id of a player or an entry that went, and of the one that was kept
        self.leavers = []
        self.found_twice = set()  # (league, player), by a merge after the stage was over
        self.deleted, self.suspended, self.banned, self.claimed = set(), set(), set(), set()

    def now(self, pk):
        """Returns the id that a player or an entry has after every merge."""
        return self.now(self.merged[pk]) if pk in self.merged else pk

    def gist(self, boards):
        """It is equal for boards that say the same, whether they were sent or read."""
        return [
            (
                [sorted(map(self.now, side)) for side in board["players"]],
                board.get("totals"),
                won_by(board),
            )
            for board in boards
            if board
        ]

    def say_the_same(self, one, other):
        return self.gist([*one.boards, one.decider]) == self.gist([*other.boards, other.decider])

    def is_listed_as(self, sent, listed):
        """Says whether a submission, as the API lists it, is what was sent."""
        if listed["sender"] != sent.sender and sent.sender not in self.deleted:
            return False
        boards = [*listed["boards"], listed["decider"]]
        is_same_card = self.gist(boards) == self.gist([*sent.boards, sent.decider])
        return is_same_card and listed["totals"] == sent.totals

    def waiting_card(self, fixture):
        return next(reversed(self.waiting[fixture["id"]].values()), None)

    def count(self, fixture, result):
        self.results[fixture["id"]] = result
        self.waiting.pop(fixture["id"], None)

    def report(self, league, fixture, result):
        """An organiser gave a result with no card."""
        if result.outcome == "played":
            self.sent[fixture["id"]].append(result)
        self.count_score(league, fixture, result)

    def count_score(self, league, fixture, result):
        """A score that equals a card's makes that card count."""
        old = self.results.get(fixture["id"])
        if result.outcome == "played" and league.has_cards:
            card = self.waiting_card(fixture) or old
            result = card if card and card.totals == result.totals else result
        elif result.outcome == "played":
            is_same_match = old and old.outcome == "played" and old.absent == result.absent
            result = replace(result, players=old.players if is_same_match else fixture["players"])
        self.count(fixture, result)

    def send_card(self, fixture, card, side):
        """An organiser has no `side`."""
        self.sent[fixture["id"]].append(card)
        waiting = self.waiting[fixture["id"]]
        if side is None or (1 - side in waiting and self.say_the_same(card, waiting[1 - side])):
            self.count(fixture, card)
        else:
            waiting.pop(side, None)
            waiting[side] = card
            self.results.pop(fixture["id"], None)

    def merge(self, gone, kept, before, after):
        self.merged[gone] = kept
        for pk, league in after.leagues.items():
            for entry in before.leagues[pk].entries.keys() - league.entries.keys():
                (own,) = (e for e, shown in league.entries.items() if kept in shown["players"])
                self.merged[entry] = own

    def sign_off(self, player, subject=None):
        self.signups -= {
            one for one in self.signups if one[1] == player and subject in (None, one[0])
        }
