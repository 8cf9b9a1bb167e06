"""Like plays like, and never twice: one maximum-weight matching a round."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

import rustworkx

from leagues.formats.results import Key, Meeting, NoPairing, Number

Graph = rustworkx.PyGraph[None, int]


def pair(
    ranked: Sequence[Key], points: Mapping[Key, Number], meetings: Collection[Meeting]
) -> list[tuple[Key, ...]]:
    """`ranked` is the entries to pair, best first. A bye comes last, as a tuple of one."""
    if len(ranked) < 2:
        raise NoPairing
    had_bye = {meeting.entries[0] for meeting in meetings if meeting.outcome == "bye"}
    byes: list[tuple[Key, ...]] = [()]
    if len(ranked) % 2:
        byes = [(entry,) for entry in reversed(ranked) if entry not in had_bye]
    for bye in byes:
        field = [entry for entry in ranked if entry not in bye]
        matched = best_matching(graph_of(field, points, meetings))
        if 2 * len(matched) == len(field):
            pairs: list[tuple[Key, ...]] = [
                (field[a], field[b]) for a, b in sorted(map(sorted, matched))
            ]
            return [*pairs, bye] if bye else pairs
    raise NoPairing


def best_matching(graph: Graph) -> set[tuple[int, int]]:
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def graph_of(
    field: Sequence[Key], points: Mapping[Key, Number], meetings: Collection[Meeting]
) -> Graph:
    """Each aim outweighs all the later ones together: small gaps in points, then a level group's
    top half against its bottom half, then each entry against its opposite number there."""
    size, halves = len(field), [int(2 * points[entry]) for entry in field]
    same_half_cost = size**3
    gap_cost = same_half_cost * (size + 1)
    ceiling = gap_cost * ((max(halves) - min(halves)) ** 2 + 1)
    index = {entry: number for number, entry in enumerate(field)}
    met: list[set[int | None]] = [set() for _ in field]
    for meeting in meetings:
        for number in (index[entry] for entry in meeting.entries if entry in index):
            met[number].update(map(index.get, meeting.entries))

    graph: Graph = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)
    group_sizes = Counter(halves)
    for a, mine in enumerate(halves):
        start, half = halves.index(mine), group_sizes[mine] // 2
        middle, end, known = start + half, start + group_sizes[mine], met[a]
        level = [
            (a, b, ceiling - same_half_cost * ((a < middle) == (b < middle)) - (b - a - half) ** 2)
            for b in range(a + 1, end)
            if b not in known
        ]
        lower = [
            (a, b, ceiling - gap_cost * (mine - halves[b]) ** 2 - (b - a))
            for b in range(end, size)
            if b not in known
        ]
        graph.add_edges_from(level + lower)
    return graph
