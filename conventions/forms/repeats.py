"""A form that is sent twice acts once, and both times says what it did."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from conventions.forms.base import KEY, Done
from conventions.receipts import IdempotentRequest

LINES_TOLD = 6
LONGEST_LINE = 400


def sent_form(request: HttpRequest) -> IdempotentRequest:
    body = {name: values for name, values in request.POST.lists() if name != "csrfmiddlewaretoken"}
    owner = getattr(request.user, "player_id", "")
    return IdempotentRequest(owner, request.get_full_path(), request.POST.get(KEY, ""), body)


def in_brief(done: Done) -> Done:
    lines = [Truncator(line).chars(LONGEST_LINE) for line in done.lines[:LINES_TOLD]]
    more = [_("The history has the rest.")] if done.lines[LINES_TOLD:] else []
    return Done(done.url, [*lines, *more])


def redirect_with_report(request: HttpRequest, answer: Any) -> HttpResponse:
    url, lines = answer
    for line in lines:
        messages.success(request, line)
    if not lines:
        messages.info(request, _("Nothing was changed."))
    return redirect(url)
