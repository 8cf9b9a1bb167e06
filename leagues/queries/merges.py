"""Who may be one person, and what merging them would do."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations, islice

from django.utils.translation import gettext as _

from games.models import Match
from leagues.queries.seasons import entries_of
from players.models import Membership, Player
from players.names import search_form

_LATIN = dict(
    zip(
        "абвгдежзийклмнопрстуфхцчшщъыьэюя",
        [
            *"abvgde",
            "zh",
            *"ziiklmnoprstuf",
            "kh",
            "ts",
            "ch",
            "sh",
            "shch",
            "",
            "i",
            "",
            "e",
            "iu",
            "ia",
        ],
        strict=True,
    )
)
ALIKE = 0.9
MOST_TO_COMPARE_LOOSELY = 400
MOST_SHOWN = 50


def order_for_merge(player: Player, into: Player) -> tuple[Player, Player]:
    """The one that goes and the one that is kept. An account is always kept."""
    return (into, player) if player.has_account else (player, into)


def obstacle(gone: Player, kept: Player) -> str | None:
    if gone.has_account:
        return _("Both have accounts, and two accounts cannot be merged.")
    if Match.objects.filter(seats__player=gone).filter(seats__player=kept).exists():
        return _("They once sat at one table, so they are two people.")
    if (
        shared := entries_of(gone.pk)
        .filter(league__in=entries_of(kept.pk).values("league"))
        .first()
    ):
        return _("Both are entered in %(league)s.") % {"league": shared.league}
    return None


def likely_duplicates(members: Sequence[Membership]) -> list[tuple[Membership, Membership]]:
    """Alike in any letter case, word order or alphabet, or but for a slip of the pen."""
    groups = defaultdict(list)
    for member in members:
        groups[_sound(member.player.name)].append(member)
    pairs = [
        pair for group in groups.values() for pair in islice(combinations(group, 2), MOST_SHOWN)
    ]
    for first, second in combinations(groups if len(groups) <= MOST_TO_COMPARE_LOOSELY else (), 2):
        matcher = SequenceMatcher(None, first, second)
        if (
            matcher.real_quick_ratio() >= ALIKE
            and matcher.quick_ratio() >= ALIKE
            and matcher.ratio() >= ALIKE
        ):
            pairs.append((groups[first][0], groups[second][0]))
    return [
        (a, b) for a, b in pairs[:MOST_SHOWN] if not obstacle(*order_for_merge(b.player, a.player))
    ]


def _sound(name: str) -> str:
    letters = (_LATIN.get(char, char) if char.isalnum() else " " for char in search_form(name))
    return " ".join(sorted("".join(letters).replace("y", "i").split()))
