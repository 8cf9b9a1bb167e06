"""Importing with a preview, and downloading."""

import base64
import binascii
import secrets
from collections.abc import Callable
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from conventions.admin import ReadOnlyAdmin, page_url, posted
from conventions.forms.base import SHOWN, DeskForm, Done
from conventions.forms.errors import refusals_as_errors, use_plain_words
from conventions.forms.memory import fingerprint
from conventions.forms.repeats import sent_form, tell
from leagues.services.imports import Importer, Plan
from leagues.spreadsheets.sources import ENCODINGS, BadFile, Source
from leagues.spreadsheets.writing import Rows, as_csv, as_xlsx

KINDS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
ROWS_SHOWN = 500


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A spreadsheet: xlsx, ods or CSV"), required=False)
    # The file comes back with the preview, so that nothing is stored until it is confirmed.
    held = forms.CharField(widget=forms.HiddenInput, required=False)
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        required=False,
        choices=[("", "—"), *((name, name) for name in ENCODINGS)],
    )
    dates = forms.ChoiceField(
        label=_("01/02/2027 is"),
        required=False,
        choices=[("", "—"), ("day-first", _("1 February")), ("month-first", _("January 2"))],
    )
    sheet = forms.CharField(label=_("The sheet's name"), required=False, max_length=100)

    def clean(self) -> None:
        upload = self.cleaned_data.get("file")
        try:
            self.content = (
                upload.read() if upload else base64.b64decode(self.cleaned_data.get("held", ""))
            )
        except (binascii.Error, ValueError):
            self.content = b""
        if not self.content and not self.errors:
            self.add_error("file", _("Choose a file."))

    def source(self) -> Source:
        return Source(
            self.content,
            *(self.cleaned_data[name] or None for name in ("encoding", "dates", "sheet")),
        )


def import_page(
    admin: ReadOnlyAdmin,
    request: HttpRequest,
    original: Any,
    importer: Callable[[Source], Importer],
    **context: Any,
) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    use_plain_words(form)
    if form.is_valid():
        try:
            with refusals_as_errors(form):
                if done := _carry_on(request, original, importer(form.source()), form, context):
                    return tell(request, done)
        except BadFile as bad:
            context.update(problems=bad.problems[:ROWS_SHOWN], count=len(bad.problems))
            context["choice"] = bad.choice
        form.data = {**request.POST.dict(), "held": base64.b64encode(form.content).decode()}
    key = secrets.token_urlsafe(16)
    return admin.page(
        request, "admin/leagues/import.html", form=form, original=original, key=key, **context
    )


def _carry_on(
    request: HttpRequest,
    original: Any,
    importer: Importer,
    form: ImportForm,
    context: dict[str, Any],
) -> Any:
    """Saves a file that was previewed and is confirmed, and otherwise previews it."""
    sent, is_confirmed = sent_form(request), "confirm" in request.POST and not request.FILES
    if is_confirmed and (earlier := sent.earlier_answer()):
        return earlier
    plan = importer.check(to_save=is_confirmed)
    if is_confirmed:
        with sent.once() as action:
            if action.answer is None:
                plan = importer.save()
                if request.POST.get(SHOWN) in (None, _shown(plan)):
                    action.answer = Done(page_url(original), [plan.summary])
        if action.answer:
            return action.answer
        form.add_error(None, DeskForm.out_of_date)
    context.update(plan=plan, rows=plan.rows[:ROWS_SHOWN], shown=_shown(plan))
    return None


def _shown(plan: Plan) -> str:
    return fingerprint([(row.line, row.action) for row in plan.rows])


def download(name: str, kind: str, rows: Rows) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    write, content_type = KINDS[kind]
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True)}.{kind}")
    return HttpResponse(
        write(rows), content_type=content_type, headers={"Content-Disposition": disposition}
    )
