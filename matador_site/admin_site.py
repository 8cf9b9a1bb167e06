from functools import partial
from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from conventions.snapshots import snapshot
from leagues.queries.next_steps import open_leagues
from players.forms import LoginForm, OwnPasswordForm
from players.models import Account, Club

CLUBS_ON_THE_DESK = 20  # a superuser finds the rest in the list of clubs


class PlayerPicker(AutocompleteJsonView):
    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        return {"id": str(obj.pk), "text": obj.label}


class MatadorAdminSite(admin.AdminSite):
    site_header = site_title = _("Matador")
    index_title = _("My leagues")
    index_template = "admin/leagues/desk.html"
    login_form = LoginForm
    enable_nav_sidebar = False

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """The organiser's desk: each open league, with what it needs next."""
        account = cast(Account, request.user)
        clubs = Club.objects.all() if account.is_superuser else account.player.organised_clubs.all()
        with snapshot():
            desk = [
                (club, open_leagues(club)) for club in clubs.order_by("name")[:CLUBS_ON_THE_DESK]
            ]
        return super().index(request, {"desk": desk})

    def autocomplete_view(self, request: HttpRequest) -> Any:
        return PlayerPicker.as_view(admin_site=self)(request)

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        request.current_app = self.name
        view = PasswordChangeView.as_view(
            form_class=partial(OwnPasswordForm, request=request),
            success_url=reverse("admin:password_change_done"),
            extra_context=self.each_context(request),
        )
        return view(request)
