"""Where the links in mail lead. Mail scanners open links, so only a button does any harm."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from conventions.sites import trusted_site
from leagues.services import mailing
from notices.services.unsubscribing import stop_mail, subscriber
from players.services import emails
from players.services.resets import reset_link


@never_cache
def verify_email(request: HttpRequest, code: str) -> HttpResponse:
    if (account := emails.verify(code, trusted_site(request))) is None:
        return _dead_link(request, can_be_resent=True)
    return render(request, "account/verified.html", {"account": account})


@never_cache
@csrf_exempt  # the link is the proof
def restore_email(request: HttpRequest, code: str) -> HttpResponse:
    if (former := emails.restorable(code)) is None:
        return _dead_link(request)
    context: dict[str, object] = {"former": former}
    if request.method == "POST":
        if (account := emails.restore(former)) is None:
            return _dead_link(request)
        context["reset_link"] = reset_link(account, "/")
    return render(request, "account/restore_email.html", context)


@never_cache
@csrf_exempt  # a mail program posts here by itself, as RFC 8058 has it
def unsubscribe(request: HttpRequest, code: str) -> HttpResponse:
    if (account := subscriber(code)) is None:
        return _dead_link(request)
    if request.method == "POST":
        stop_mail(account)
    is_stopped = request.method == "POST" or not account.mail
    return render(
        request, "account/unsubscribe.html", {"account": account, "is_stopped": is_stopped}
    )


@never_cache
@csrf_exempt  # as above
def unsubscribe_club(request: HttpRequest, code: str) -> HttpResponse:
    if (member := mailing.subscriber(code)) is None:
        return _dead_link(request)
    if request.method == "POST":
        mailing.set_subscribed(member, "again" in request.POST)
    context = {"club": member.club, "is_subscribed": mailing.is_subscribed(member)}
    return render(request, "account/unsubscribe_club.html", context)


def _dead_link(request: HttpRequest, can_be_resent: bool = False) -> HttpResponse:
    return render(request, "account/dead_link.html", {"can_be_resent": can_be_resent}, status=404)
