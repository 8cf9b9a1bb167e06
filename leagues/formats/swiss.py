"""Like plays like, and never twice: one maximum-weight matching a round."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, groupby, repeat
from operator import itemgetter
from typing import TYPE_CHECKING, TypeAlias

from leagues.formats.base import LeagueFormat, NoRound, Progress, Tables, in_order, require_two
from leagues.formats.base import translatable as _
from leagues.formats.results import Key, Meeting, NoPairing, Number

if TYPE_CHECKING:  # it is imported only where it is used, which spares most processes its memory
    import rustworkx

Graph: TypeAlias = "rustworkx.PyGraph[None, int]"


class Swiss(LeagueFormat):
    name = "swiss"
    title = _("Swiss")
    summary = _("Swiss: each evening like plays like, among whoever came.")
    usual_tiebreaks = ("buchholz", "difference", "scored")
    held_up_by = ("pending",)
    bye_is_walkover = fills_unplayed_rounds = True

    def pair(self, progress: Progress, here: Sequence[Key]) -> list[Tables]:
        require_two(here)
        postponed_as_drawn = [
            replace(meeting, outcome="played", totals=(0, 0), places=(1, 1))
            if meeting.outcome == "postponed"
            else meeting
            for meeting in progress.meetings
        ]
        points, came = progress.points_after(postponed_as_drawn), set(here)
        try:
            return [in_order(pair([e for e in points if e in came], points, progress.meetings))]
        except NoPairing:
            raise NoRound from None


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
    import rustworkx  # noqa: PLC0415

    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def graph_of(
    field: Sequence[Key], points: Mapping[Key, Number], meetings: Collection[Meeting]
) -> Graph:
    """Each aim outweighs all the later ones together: small gaps in points, then a level group's
    top half against its bottom half, then each entry against its opposite number there."""
    import rustworkx  # noqa: PLC0415

    size, halves = len(field), [int(2 * points[entry]) for entry in field]
    same_half_cost = size**3
    gap_cost = same_half_cost * (size + 1)
    ceiling = gap_cost * ((max(halves) - min(halves)) ** 2 + 1)
    graph: Graph = rustworkx.PyGraph()
    graph.add_nodes_from([None] * size)

    def join(a: int, first: int, weights: Iterable[int]) -> None:
        graph.extend_from_weighted_edge_list(list(zip(repeat(a), count(first), weights)))

    groups = [
        (value, [a for a, _ in members])
        for value, members in groupby(enumerate(halves), itemgetter(1))
    ]
    for rank, (mine, group) in enumerate(groups):
        half, end = len(group) // 2, group[-1] + 1
        across = [ceiling - (distance - half) ** 2 for distance in range(len(group))]
        within = [weight - same_half_cost for weight in across]
        for a in group:
            middle = group[half] if a < group[half] else end
            join(a, a + 1, within[1 : middle - a] + across[middle - a : end - a])
            for theirs, lower in groups[rank + 1 :]:
                nearest = ceiling - gap_cost * (mine - theirs) ** 2 - (lower[0] - a)
                join(a, lower[0], range(nearest, nearest - len(lower), -1))

    index = {entry: number for number, entry in enumerate(field)}
    seated = ([index[e] for e in meeting.entries if e in index] for meeting in meetings)
    graph.remove_edges_from(list({(min(pair), max(pair)) for pair in seated if len(pair) == 2}))
    return graph
