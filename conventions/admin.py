"""The admin's counterpart to the API's conventions."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern
from django.utils.translation import gettext as _

from conventions.refusals import Refusal


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Django's generic forms write straight to the tables, past the services, so they are off."""

    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    # Django lets a typed URL filter on any column, and `?wall__startswith=` would spell out a wall.
    allowed_lookups: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        filtered = [name for name in self.list_filter if isinstance(name, str)]
        own = [getattr(entry, "parameter_name", None) for entry in self.list_filter]
        field = lookup.rpartition("__")[0]
        return lookup in (*self.allowed_lookups, *filtered, *own) or field in filtered

    def page(
        self, request: HttpRequest, template: str, title: object, **context: Any
    ) -> HttpResponse:
        shared = {**self.admin_site.each_context(request), "opts": self.opts, "title": title}
        return TemplateResponse(request, template, {**shared, **context})

    def form_page(
        self, request: HttpRequest, form: Any, title: object, **context: Any
    ) -> HttpResponse:
        """Once the form saves, goes to the page of what it returns, or else of `original`."""
        if form.is_valid():
            with refusals_as_errors(form):
                saved = form.save() or context["original"]
                if warning := getattr(form, "warning", None):
                    messages.warning(request, warning)
                else:
                    messages.success(request, _("Saved."))
                return redirect(
                    f"admin:{self.opts.app_label}_{self.opts.model_name}_change", saved.pk
                )
        return self.page(
            request, getattr(form, "template", "admin/page.html"), title, form=form, **context
        )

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


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_as_errors(form: BaseForm) -> Iterator[None]:
    """Shows a service's refusal beside the field that it names."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(
            refusal.attr if refusal.attr in form.fields else None,
            ValidationError(refusal.detail, code=refusal.code),
        )
