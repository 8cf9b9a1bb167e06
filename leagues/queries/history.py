"""Who changed what in a club or a league, in words."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from conventions.history import Line
from leagues.models import Change
from leagues.wording import CHANGES, OUTCOMES
from players.models import Player


def in_words(changes: QuerySet[Change]) -> list[Line]:
    """Newest first."""
    rows = list(changes.select_related("by").order_by("-pk"))
    players = Player.objects.select_related("merged_into").in_bulk(
        {pk for change in rows for pk in change.players}
    )
    names = {str(pk): (player.merged_into or player).name for pk, player in players.items()}
    return [
        Line(c.at, c.by.name, _describe(c, [names[pk] for pk in c.players]), c.why) for c in rows
    ]


def _describe(change: Change, names: Sequence[str]) -> str:
    facts = {**change.facts, "names": ", ".join(names)}
    if change.action == "result":
        facts.update(before=_result(facts["before"]), after=_result(facts["after"]))
    return str(CHANGES[change.action] % facts)


def _result(summary: dict[str, Any]) -> str:
    if summary["outcome"] not in ("played", "forfeit"):
        return str(OUTCOMES[summary["outcome"]])
    figures = summary["totals"] or [_("walkover")] * len(summary["absent"])
    return " : ".join(
        _("absent") if away else str(figure)
        for figure, away in zip(figures, summary["absent"], strict=True)
    )
