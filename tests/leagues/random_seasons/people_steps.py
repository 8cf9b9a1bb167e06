"""What happens to the club's people."""

from datetime import timedelta

from django.utils import timezone

from matador_site.moderation import services as moderation
from players.models import Player
from tests.leagues.random_seasons.registry import step
from tests.leagues.random_seasons.world import Step
from tests.support.people import PASSWORD


def members(world):
    return [(player,) for player in world.view.members if player != world.organiser]


def on_paper(world):
    return [(player,) for (player,) in members(world) if player not in world.tokens]


def with_accounts(world):
    return [(player,) for (player,) in members(world) if world.can_log_in(player)]


@step(on_paper, weight=1)
def claim(world, member):
    """The account is new, or a member's, and may have redeemed a code before."""
    model, path = world.model, f"/clubs/{world.slug}/members/{member}/claim-code/"
    code = world.send(Step("make_code", world.organiser, ("POST", path)))[0]["code"]
    known = [player for (player,) in with_accounts(world)]
    again = [player for player in known if player in model.claimed]
    account = world.dice.choice(world.dice.choice([known, again, []]) or [world.new_account()])

    def record(_):
        model.claimed.add(account)
        model.merge(member, account, world.before, world.view)

    must_be = "409 already_claimed" if account in model.claimed else None
    request = "POST", "/me/claims/", {"code": code}
    return Step("claim", account, request, None, record, (member,), must_be)


@step(lambda world: [(a, b) for (a,) in on_paper(world) for b in world.view.members if a != b])
def merge(world, member, into):
    def record(kept):
        (gone,) = {member, into} - {kept["player"]}
        world.model.merge(gone, kept["player"], world.before, world.view)

    request = "POST", f"/clubs/{world.slug}/members/{member}/merge/", {"into": into}
    return Step("merge", world.organiser, request, record=record)


@step(members, weight=1)
def leave(world, member):
    is_own_choice = world.can_log_in(member) and world.dice.random() < 0.5
    request = "DELETE", f"/clubs/{world.slug}/members/{member}/"
    author = member if is_own_choice else world.organiser

    def record(_):
        world.model.leavers.append(member)
        world.model.sign_off(member)

    return Step("leave", author, request, record=record)


def former_members(world):
    gone = {*world.view.members, *world.model.merged, *world.model.deleted}
    return [(player,) for player in world.model.leavers if player not in gone]


@step(former_members)
def come_back(world, member):
    request = "POST", f"/clubs/{world.slug}/members/", {"player": member}
    return Step("come_back", world.root, request)


@step(with_accounts, weight=1)
def delete_account(world, member):
    def record(_):
        world.model.deleted.add(member)
        world.model.sign_off(member)

    request = "POST", "/me/delete/", {"password": PASSWORD}
    return Step("delete_account", member, request, record=record)


@step(with_accounts, weight=1)
def suspend(world, member):
    until = world.dice.choice([None, None, timezone.now() + timedelta(days=365)])

    def service(account):
        moderation.suspend(account, Player.objects.get(pk=member), until, "Insults")

    def record(_):
        world.model.suspended.add(member)
        if not until:
            world.model.banned.add(member)
            world.model.sign_off(member)

    return Step("suspend", world.root, None, service, record, (member, "until", until))
