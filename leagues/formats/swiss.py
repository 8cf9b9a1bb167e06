"""Like plays like, and never twice: one maximum-weight matching a round."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, TypeAlias

from leagues.formats.base import LeagueFormat, NoRound, Progress, Tables, in_order, require_two
from leagues.formats.base import translatable as _
from leagues.formats.results import Key, Meeting, NoPairing, Number

if TYPE_CHECKING:  # it is imported only where it is used, which spares most processes its memory
    import rustworkx

Graph: TypeAlias = "rustworkx.PyGraph[None, int]"

# The graph of all possible pairs grows with the square of the field. Past this size, each entry is
# first offered only the opponents within REACH places of itself or of its opposite number.
LARGE_FIELD = 500
REACH = 16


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
        for reach in (REACH, 8 * REACH, None) if len(field) > LARGE_FIELD else (None,):
            matched = best_matching(graph_of(field, points, meetings, reach))
            if 2 * len(matched) == len(field):
                break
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
    field: Sequence[Key],
    points: Mapping[Key, Number],
    meetings: Collection[Meeting],
    reach: int | None = None,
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

    def join(a: int, first: int, weights: Sequence[int], opposite: int) -> None:
        """Offers `a` the opponents from `first` on, at those weights."""
        offered: Iterable[int] = range(first, first + len(weights))
        if reach:
            near = {*range(a, a + reach + 1), *range(opposite - reach, opposite + reach + 1)}
            offered = sorted(b for b in near if 0 <= b - first < len(weights))
        graph.extend_from_weighted_edge_list([(a, b, weights[b - first]) for b in offered])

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
            join(a, a + 1, within[1 : middle - a] + across[middle - a : end - a], a + half)
            for theirs, lower in groups[rank + 1 :]:
                if reach and lower[0] > a + reach:
                    break
                nearest = ceiling - gap_cost * (mine - theirs) ** 2 - (lower[0] - a)
                join(a, lower[0], range(nearest, nearest - len(lower), -1), a)

    index = {entry: number for number, entry in enumerate(field)}
    seated = ([index[e] for e in meeting.entries if e in index] for meeting in meetings)
    met = {(min(pair), max(pair)) for pair in seated if len(pair) == 2}
    graph.remove_edges_from([pair for pair in met if graph.has_edge(*pair)])
    return graph
