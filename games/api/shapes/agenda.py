import hashlib
from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from conventions.api.json import encode
from games.api.shapes.common import Time
from games.queries.agenda import Duty, Need


class AgendaItem(Struct):
    match: UUID
    needs: Need
    deadline: Time | None


class Agenda(Struct):
    tag: Annotated[str, Meta(description="Changes whenever `items` does.")]
    items: Annotated[list[AgendaItem], Meta(description="The most urgent first.")]


def show_agenda(duties: list[Duty]) -> Agenda:
    items = [AgendaItem(*duty) for duty in duties]
    return Agenda(hashlib.sha256(encode(items)).hexdigest()[:16], items)
