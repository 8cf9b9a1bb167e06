"""An organiser sees their own clubs, and nothing else."""

from collections.abc import Callable
from typing import Any, cast

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path

from conventions.admin import ReadOnlyAdmin
from players.models import Account, Club


def account_of(request: HttpRequest) -> Account:
    return cast(Account, request.user)


def clubs_run_by(account: Account) -> QuerySet[Club]:
    clubs = Club.objects.order_by("name")
    return clubs if account.is_superuser else clubs.filter(pk__in=account.organised)


class ClubScopedAdmin(ReadOnlyAdmin):
    club_path = "club"

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.is_staff)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return bool(request.user.is_staff)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows, account = super().get_queryset(request), account_of(request)
        return (
            rows
            if account.is_superuser
            else rows.filter(**{f"{self.club_path}__in": account.organised})
        )

    def object_url(
        self, route: str, view: Callable[..., Any], name: str, **extra: Any
    ) -> URLPattern:
        """The view is handed the object that `<pk>` names, and only if it is in scope."""

        def scoped(request: HttpRequest, pk: Any, **arguments: Any) -> Any:
            return view(request, get_object_or_404(self.get_queryset(request), pk=pk), **arguments)

        full_name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(route, self.admin_site.admin_view(scoped), extra, name=full_name)
