"""Where a password reset link leads."""

from django.contrib.auth.views import PasswordResetConfirmView
from django.urls import path, reverse_lazy
from django.views.generic import TemplateView

from players.forms import NewPasswordForm

urlpatterns = [
    path(
        "reset/<uidb64>/<token>/",
        PasswordResetConfirmView.as_view(
            form_class=NewPasswordForm,
            template_name="account/reset.html",
            success_url=reverse_lazy("password_was_reset"),
        ),
        name="reset_password",
    ),
    path(
        "reset/done/",
        TemplateView.as_view(template_name="account/reset_done.html"),
        name="password_was_reset",
    ),
]
