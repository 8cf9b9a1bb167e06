"""Giving each fixture of a merged entry a round of its own."""

from collections.abc import Mapping, Sequence

from leagues.formats.results import Key


def assign_rounds(choices: Mapping[Key, Sequence[int]], pinned: Sequence[Key]) -> dict[Key, int]:
    """Gives each key one of its choices, the earlier the better, and no round to two keys.

    A `pinned` key keeps its first choice unless an earlier one of them has it. The others make way
    for each other where they can. A key for which there is no way is left out.
    """
    holders: dict[int, Key] = {}
    for key in pinned:
        holders.setdefault(choices[key][0], key)
    fixed, placed = set(holders), set(holders.values())

    def place(key: Key, tried: set[int]) -> bool:
        for number in sorted(choices[key], key=holders.__contains__):
            if number not in tried:
                tried.add(number)
                if number not in holders or place(holders[number], tried):
                    holders[number] = key
                    return True
        return False

    for key in choices:
        if key not in placed:
            place(key, set(fixed))
    return {key: number for number, key in holders.items()}
