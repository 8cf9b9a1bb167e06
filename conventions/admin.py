"""The admin's counterpart to the API's conventions."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, reverse
from django.utils.translation import gettext as _

from conventions.forms.base import DeskForm
from conventions.forms.repeats import in_brief, redirect_with_report, sent_form
from conventions.refusals import NotFound
from conventions.sites import trusted_site
from conventions.snapshots import snapshot

Row = TypeVar("Row")

ROWS_A_PAGE = 200
LONGEST_SEARCH = 200
_OFFERED_LOOKUPS = ("exact", "isnull", "gte", "lt")


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Django's generic forms write straight to the tables, past the services, so they are off."""

    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    # Django lets a typed URL filter on any column, and `?wall__startswith=` would spell out a wall.
    allowed_lookups: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        filtered = [name for name in self.list_filter if isinstance(name, str)]
        own = [getattr(entry, "parameter_name", None) for entry in self.list_filter]
        field, _sign, kind = lookup.rpartition("__")
        is_offered = field in filtered and kind in _OFFERED_LOOKUPS
        return is_offered or lookup in (*self.allowed_lookups, *filtered, *own)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        try:
            return super().changelist_view(request, extra_context)
        except (OverflowError, ValueError):  # a value that only the database finds impossible
            if not request.GET:
                raise
            messages.error(request, _("That filter cannot be used, so this is the whole list."))
            return redirect(request.path)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """Django's own would be empty."""
        return redirect("../change/")

    def page(
        self, request: HttpRequest, template: str, title: object, **context: Any
    ) -> TemplateResponse:
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, template, {**shared, **context})

    def form_page(
        self, request: HttpRequest, subject: Any, form_class: type[DeskForm], **which: Any
    ) -> HttpResponse:
        """Shows the form, or does what it asks: once, with its subject locked and read afresh."""
        which["site"] = trusted_site(request)
        try:
            if request.method != "POST":
                form = form_class(None, request.user, subject, **which)
                return self.show_form(request, form)
            read = partial(form_class, request.POST, request.user, subject, **which)
            with snapshot():
                stamp = form_class.stamp(subject)
                if stamp and (form := read()).is_valid():
                    form.work_ahead()
            with sent_form(request).once() as action:
                if action.answer is None:
                    form_class.lock(subject, request.POST)
                    if not stamp or stamp != form_class.stamp(subject):
                        form = read()
                    done = form.submit()
                    action.answer = done and in_brief(done)
        except NotFound as gone:
            return self.gone_page(request, gone.detail, subject)
        if action.answer:
            return redirect_with_report(request, action.answer)
        return self.show_form(request, form)

    def show_form(self, request: HttpRequest, form: DeskForm) -> HttpResponse:
        original = form.subject if isinstance(form.subject, self.model) else None
        return self.page(request, form.template, form.title, form=form, original=original)

    def gone_page(self, request: HttpRequest, why: str, subject: Any = None) -> HttpResponse:
        """Gives back what was typed, since there is nowhere left to save it."""
        typed = [
            value
            for name, value in request.POST.items()
            if value
            and name != "csrfmiddlewaretoken"
            and name.endswith(("reason", "name", "names", "text", "notes", "venue"))
        ]
        title = _("It is no longer there")
        page = self.page(request, "admin/gone.html", title, why=why, typed=typed, original=subject)
        page.status_code = 404
        return page

    def list_and_add_urls(self) -> list[URLPattern]:
        """For an admin whose objects have pages of its own making."""
        return [
            url for url in super().get_urls() if (url.name or "").endswith(("_changelist", "_add"))
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def search_in(request: HttpRequest) -> str:
    """Returns what was typed in the box of `admin/search.html`."""
    return request.GET.get("q", "")[:LONGEST_SEARCH].strip()


def page_in(request: HttpRequest, rows: Sequence[Row], size: int = ROWS_A_PAGE) -> "Page[Row]":
    """Returns the page of a long list that a link of `admin/paging.html` asks for."""
    return Paginator(rows, size).get_page(request.GET.get("page"))


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def page_url(subject: Any, page: str = "change", *arguments: object) -> str:
    opts = subject._meta
    return reverse(
        f"admin:{opts.app_label}_{opts.model_name}_{page}", args=[subject.pk, *arguments]
    )
