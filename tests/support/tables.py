"""Seeded tables that between them use every value of every option."""

from random import Random

from games.engine.rules import ALLOWED, InvalidRules, agree_rules


def random_table(seed):
    """Rules, and a number of seats."""
    random = Random(seed)
    while True:
        choices = {option: random.choice(values) for option, values in ALLOWED.items()}
        choices["hand_size"] = random.choice([1, 2, 3, 3, 5, 6, 7, 14])
        choices["tile_set"] = random.choice([6, 6, 6, 6, 9, 12])
        seats = 4 if choices["teams"] else random.choice([2, 3, 4])
        try:
            return agree_rules(choices, seats), seats
        except InvalidRules:
            continue
