"""The import page: a file is previewed as often as it takes, and then confirmed."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from conventions.admin import ReadOnlyAdmin, page_url, posted
from conventions.forms.base import SHOWN, Done
from conventions.forms.errors import refusals_as_errors, use_plain_words
from conventions.forms.memory import fingerprint
from conventions.forms.repeats import redirect_with_report, sent_form
from leagues.admin.imports.choices import ImportForm
from leagues.admin.imports.preview import Preview
from leagues.spreadsheets.importer import Importer, Plan
from leagues.spreadsheets.layouts import Layout
from leagues.spreadsheets.sources import BadFile, Remark, Source

NOT_AS_SHOWN = _(
    "Nothing was imported, since it would no longer do what the preview showed. "
    "Check it as it stands now, and press again."
)


def import_page(
    admin: ReadOnlyAdmin,
    request: HttpRequest,
    original: Any,
    make_importer: Callable[[Source], Importer],
    layout: Layout,
    **context: Any,
) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None, layout)
    use_plain_words(form)
    if form.is_valid():
        source, importer = form.source(), None
        problems: Sequence[Remark] = ()
        try:
            with refusals_as_errors(form):
                importer = make_importer(source)
                if done := _carry_on(request, original, importer, form):
                    return redirect_with_report(request, done)
                context.update(plan=importer.plan, shown=_shown(importer.plan))
        except BadFile as bad:
            problems = bad.problems
        plan = importer.plan if importer else None
        if plan or any(problem.choice or problem.line for problem in problems):
            context["preview"] = Preview(form, source, plan, problems)
        else:
            form.add_error("file", [str(problem) for problem in problems])
    key = secrets.token_urlsafe(16)
    return admin.page(
        request,
        "admin/leagues/imports/import.html",
        form=form,
        original=original,
        key=key,
        **context,
    )


def _carry_on(request: HttpRequest, original: Any, importer: Importer, form: ImportForm) -> Any:
    """Saves a file that was previewed and is confirmed, and otherwise only checks it."""
    sent, is_confirmed = sent_form(request), "confirm" in request.POST and not request.FILES
    if is_confirmed and (earlier := sent.earlier_answer()):
        return earlier
    importer.check(to_save=is_confirmed)
    if not is_confirmed:
        return None
    expected = request.POST.get(SHOWN)
    with sent.once() as action:
        if action.answer is None:
            plan = importer.save()
            if expected in (None, _shown(plan)):
                action.answer = Done(page_url(original), [plan.summary])
    if not action.answer:
        form.add_error(None, NOT_AS_SHOWN)
    return action.answer


def _shown(plan: Plan) -> str:
    return fingerprint([plan.rows, [question.answer for question in plan.questions]])
