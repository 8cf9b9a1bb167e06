"""The kinds of season: each format, with each kind of entry and fixture, under each plan."""

from itertools import accumulate, combinations, product
from random import Random
from typing import NamedTuple

FORMATS = ("round_robin", "swiss", "knockout", "tables")
ENTRIES = ("singles", "pairs", "rotating", "teams")
FIXTURES = ("match", "best_of", "card")
PLANS = ("league", "divisions", "groups", "series")  # the first is a league in no competition
PLAIN_TIEBREAKS = ["head_to_head", "difference", "scored", "wins"]


class Shape(NamedTuple):
    format: str
    entry: str
    fixture: str
    plan: str

    def __str__(self):
        return "-".join(self)

    @property
    def is_possible(self):
        if self.format == "tables":
            return self.entry in ("singles", "rotating") and self.fixture == "match"
        return self.entry != "rotating" and (self.entry == "teams") == (self.fixture == "card")

    def settings(self, dice):
        """Returns a league's settings. Whatever the shape leaves open is chosen at random."""
        settings = {
            "format": self.format,
            "rules": {"teams": self.entry in ("pairs", "rotating")},
            "legs": dice.choice([1, 1, 1, 2]),
            "table_size": dice.choice([3, 4]),
            "third_place": dice.random() < 0.5,
            "withdrawal": dice.choice(["keep", "strike_under_half"]),
            "points": dice.choice([{}, {"win": 3, "draw": 1.5, "loss": 0}]),
        }
        if self.format == "swiss" and dice.random() < 0.5:
            settings["tiebreaks"] = dice.sample(PLAIN_TIEBREAKS, 2)
        if self.fixture == "best_of":
            settings["best_of"] = 3
        if self.fixture == "card":
            settings["boards"] = dice.choice([[1, 1], [1, 2], [1, 1, 2]])
        if self.fixture != "match":
            settings["points"]["per_board"] = dice.choice([0, 1])
        return settings

    def terms(self, dice):
        """Returns the competition's `plan`."""
        if self.plan == "divisions":
            return {"kind": "divisions", "count": 2, "move": 1}
        if self.plan == "groups":
            advance, plate = dice.choice([1, 2]), dice.random() < 0.3
            return {"kind": "groups", "count": 2, "advance": advance, "plate": plate}
        return {"kind": "series", "points": [10, 7, 5], "best": dice.choice([1, None])}

    def entries_a_league(self, dice):
        fewest = {"tables": 4, "knockout": 3}.get(self.format, 2 + (self.plan == "league"))
        return fewest + dice.randrange(3 if self.plan == "league" else 2)


SHAPES = [s for s in map(Shape._make, product(FORMATS, ENTRIES, FIXTURES, PLANS)) if s.is_possible]


def features(shape):
    """Returns a shape's four parts, and each two of them together."""
    return [*shape, *combinations(shape, 2)]


FEATURES = {feature for shape in SHAPES for feature in features(shape)}


def in_varied_order(seed):
    """Yields every shape, each time the one that brings most that is new."""
    left, seen = Random(seed).sample(SHAPES, len(SHAPES)), set()

    def novelty(shape):
        return len(set(shape) - seen), len(set(features(shape)) - seen)

    while left:
        left.remove(shape := max(left, key=novelty))
        seen.update(features(shape))
        yield shape


def fewest_with_all_features(seed):
    """Returns how many shapes it takes, in their varied order, to bring every feature."""
    seen = accumulate(map(features, in_varied_order(seed)))
    return next(count for count, own in enumerate(seen, 1) if FEATURES.issubset(own))
