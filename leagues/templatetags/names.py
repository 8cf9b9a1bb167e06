from django import template
from django.urls import reverse
from django.utils.html import format_html_join

from leagues.queries.labels import Label

register = template.Library()


@register.filter
def linked(label: Label) -> str:
    """Each name leads to the player's page or, at the desk, to the member's."""
    page, club = ("admin:players_club_member", [label.desk]) if label.desk else ("player", [])
    links = ((reverse(page, args=[*club, pk]), name) for pk, name in label.people)
    return format_html_join(" & ", '<a class="person" href="{}">{}</a>', links)
