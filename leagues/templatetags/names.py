from collections.abc import Iterable

from django import template
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from leagues.competitions.state import SeriesRow
from leagues.season.labels import Label, TeamLabel

register = template.Library()


@register.filter
def linked(label: Label) -> str:
    """Each name leads to the player's page if that is public or, at the desk, to the member's."""
    if isinstance(label, TeamLabel):
        page = "admin:leagues_league_team" if label.desk else "team"
        address = reverse(page, args=[label.entry.league_id, label.entry.pk])
        return format_html('<a class="person" href="{}">{}</a>', address, label)
    page, club = ("admin:players_club_member", [label.desk]) if label.desk else ("player", [])
    names = (
        format_html('<a class="person" href="{}">{}</a>', reverse(page, args=[*club, pk]), name)
        if label.desk or pk not in label.private
        else name
        for pk, name in label.people
    )
    return format_html_join(" & ", "{}", ((name,) for name in names))


@register.filter
def points(value: float | None) -> str:
    """7, 6.5 or 4.33."""
    return floatformat(value, -2 if value and value * 2 % 1 else -1)


@register.filter
def has_missed(rows: Iterable[SeriesRow]) -> bool:
    return any(any(row.missed) for row in rows)
