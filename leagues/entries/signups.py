"""An account enters itself in a league or a competition, and takes that back."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from conventions.refusals import Forbidden, Invalid, LimitReached, Required
from games.services.contact import count_contact
from leagues.clubs.members import join_club
from leagues.entries.admissions import admit_waiting
from leagues.entries.entries import drop_entry
from leagues.entries.kinds import Pair, Single
from leagues.entries.waiting_list import (
    Subject,
    entered_in,
    entry_kind_of,
    takes_signups,
)
from leagues.models import Competition, League
from leagues.refusals import AlreadyEntered, RoundBegun
from leagues.season.locks import lock_club, lock_league
from leagues.season.notifying import tell_of_league
from leagues.season.season import Season
from players.models import Account, Player
from players.queries.relations import blocked_with
from players.queries.visibility import nameable_by
from players.refusals import UnknownPlayer
from players.services.accounts import lock_account
from players.services.restrictions import require_login

MAX_SIGNUPS = 2500


@contextmanager
def _changing(subject: Subject, account: Account) -> Iterator[None]:
    with transaction.atomic():
        lock_account(account)
        lock_club(subject.club_id)  # which is a competition's lock too
        if isinstance(subject, League):
            lock_league(subject.pk)
        subject.refresh_from_db()
        with moving_up(subject, account):
            yield


@contextmanager
def moving_up(subject: Subject, account: Account) -> Iterator[None]:
    """Round a change that may free a place, or fill one. Whoever gets in by it is told."""
    before = entered_in(subject) if isinstance(subject, Competition) else {}
    yield
    if isinstance(subject, League):
        admit_waiting(Season(subject), account, knowing=[account.player_id])
    elif takes_signups(subject):
        admitted = entered_in(subject).keys() - before.keys() - {account.player_id}
        tell_of_league(subject, admitted, "admitted")


def sign_up(subject: Subject, account: Account, partner: UUID | None = None) -> None:
    """Asking again keeps one's place in the queue, unless it names another partner."""
    me = account.player_id
    require_login(account.player)
    with _changing(subject, account):
        _require_open_to(subject, me)
        _check_partner(subject, account.player, partner)
        own, entered = subject.signups.filter(player=me).first(), entered_in(subject)
        if own and own.partner_id == partner:
            return
        if me in entered and (own or partner):
            raise AlreadyEntered(_("You are entered already. Take that back first."))
        if partner in entered:
            raise AlreadyEntered(name=Player.objects.get(pk=partner).shown_name)
        if subject.signups.count() >= MAX_SIGNUPS:
            raise LimitReached(_("At most %(most)s people can sign up."), most=MAX_SIGNUPS)
        count_contact(me, [partner])
        join_club(account, subject.club)
        subject.signups.filter(player=me).delete()
        subject.signups.create(player_id=me, partner_id=partner)
        is_unasked = partner and not subject.signups.filter(player=partner, partner=me).exists()
        if partner and is_unasked and not blocked_with(me, [partner]):
            tell_of_league(subject, [partner], "partner", about=me)


def sign_off(subject: Subject, account: Account) -> None:
    """A partner goes back to waiting."""
    me = account.player_id
    with _changing(subject, account):
        entry = entered_in(subject).get(me)
        if entry and isinstance(subject, League) and takes_signups(subject):
            drop_entry(Season(subject), account, entry)
        elif entry:
            _require_not_closed(subject)
            raise RoundBegun(_("It has begun, so only an organiser can withdraw you."))
        subject.signups.filter(player=me).delete()


def _require_not_closed(subject: Subject) -> None:
    if subject.signup == "closed":
        raise Forbidden(_("Only organisers enter people here, or take them out."))


def _require_open_to(subject: Subject, player_id: UUID) -> None:
    _require_not_closed(subject)
    if not takes_signups(subject):
        raise Forbidden(_("It has begun, so signing up is over. Ask an organiser."))
    if subject.signup == "members" and not subject.club.memberships.filter(player=player_id):
        raise Forbidden(_("Only the club's members can sign up. Ask an organiser."))


def _check_partner(subject: Subject, me: Player, partner: UUID | None) -> None:
    if not entry_kind_of(subject).has_partner:
        if partner:
            raise Invalid(Single.wrong_size, attr="partner")
    elif partner is None:
        raise Required(_("This is for pairs: name your partner."), attr="partner")
    elif partner == me.pk:
        raise Invalid(Pair.wrong_size, attr="partner")
    elif not (found := Player.objects.filter(nameable_by(me), pk=partner, deleted=False).first()):
        raise UnknownPlayer(attr="partner")
    elif not found.has_account:
        message = _("%(name)s has no account to sign up with. Ask an organiser to enter you both.")
        raise Invalid(message, attr="partner", name=found.name)
