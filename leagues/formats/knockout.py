"""A seeded bracket. The winners at positions 2n and 2n + 1 meet at position n of the next round."""

from collections.abc import Collection, Sequence

from leagues.formats.results import Key, Meeting, NoPairing

Bracket = dict[int, tuple[Key, ...]]  # by position; a tuple of one is a bye


def first_round(seeded: Sequence[Key]) -> Bracket:
    if len(seeded) < 2:
        raise NoPairing
    order = [0]
    while len(order) < len(seeded):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    pairs = zip(order[::2], order[1::2], strict=True)
    return dict(
        enumerate(tuple(seeded[seed] for seed in pair if seed < len(seeded)) for pair in pairs)
    )


def next_round(last_round: Collection[Meeting]) -> Bracket:
    if is_decided(last_round):
        raise NoPairing
    bracket: Bracket = {}
    for meeting in sorted(last_round, key=lambda meeting: meeting.position):
        if meeting.winner is not None:
            position = meeting.position // 2
            bracket[position] = (*bracket.get(position, ()), meeting.winner)
    return bracket


def is_decided(last_round: Collection[Meeting]) -> bool:
    """Whether that settled round was the final, or left nobody standing."""
    was_final = all(meeting.position == 0 for meeting in last_round)
    return was_final or all(meeting.winner is None for meeting in last_round)


def round_reached(entry: Key, meetings: Collection[Meeting]) -> int:
    return max((m.round + (m.winner == entry) for m in meetings if entry in m.entries), default=0)
