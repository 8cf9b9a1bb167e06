from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.autocomplete import AutocompleteJsonView
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from players.forms import LoginForm, OwnPasswordForm


class PlayerPicker(AutocompleteJsonView):
    def serialize_result(self, obj: Any, to_field_name: str) -> dict[str, str]:
        return {"id": str(obj.pk), "text": obj.label}


class MatadorAdminSite(admin.AdminSite):
    site_header = site_title = _("Matador")
    index_title = _("Administration")
    site_url = "/api/v1/docs/"
    login_form = LoginForm
    enable_nav_sidebar = False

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
