from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth.views import PasswordChangeView
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from players.forms import LoginForm, OwnPasswordForm


class MatadorAdminSite(admin.AdminSite):
    site_header = site_title = _("Matador")
    index_title = _("Administration")
    site_url = "/api/v1/docs/"
    login_form = LoginForm

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        request.current_app = self.name
        view = PasswordChangeView.as_view(
            form_class=partial(OwnPasswordForm, request=request),
            success_url=reverse("admin:password_change_done"),
            extra_context=self.each_context(request),
        )
        return view(request)
