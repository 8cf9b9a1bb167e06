from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct

from conventions.api.shapes import Time
from leagues import models
from leagues.entries.waiting_list import SignUpStatus, Subject, entry_kind_of, takes_signups

Status = Literal["entered", "waiting"]


class SignUp(Struct):
    status: Status
    entry: Annotated[UUID | None, Meta(description="Null while waiting, or until it is filled.")]
    player: UUID
    name: str
    partner: UUID | None
    created_at: Time
    position: Annotated[int | None, Meta(description="Among those who wait for a place, from 1.")]
    withdrawn: Annotated[bool, Meta(description="Its entry is withdrawn, and holds no place.")]


class Opening(Struct):
    """A league or a competition, and how I stand with it."""

    league: UUID | None
    competition: UUID | None
    name: str
    open: Annotated[bool, Meta(description="Whether it takes sign-ups now.")]
    pairs: bool
    signup: SignUp | None


class Openings(Struct):
    results: list[Opening]


def show_signup(signup_status: SignUpStatus) -> SignUp:
    own = signup_status.signup
    return SignUp(
        signup_status.status,
        signup_status.entry,
        own.player_id,
        str(own.player),
        own.partner_id,
        own.created_at,
        signup_status.position,
        signup_status.withdrawn,
    )


def show_opening(subject: Subject, mine: SignUpStatus | None) -> Opening:
    is_league = isinstance(subject, models.League)
    league, competition = (subject.pk, None) if is_league else (None, subject.pk)
    own = mine and show_signup(mine)
    return Opening(
        league,
        competition,
        subject.name,
        takes_signups(subject),
        entry_kind_of(subject).has_partner,
        own,
    )
