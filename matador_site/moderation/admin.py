from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.admin import ReadOnlyAdmin
from conventions.forms.base import DeskForm
from games.models import Match, Seat
from games.queries.matches import with_seats
from matador_site.moderation import forms
from matador_site.moderation.cheating import costs_for
from matador_site.moderation.history import decisions_about, describe
from players.admin.players import PlayerAdmin
from players.models import Player, Report
from players.queries.players import name_matches


class DecisionAdmin(ReadOnlyAdmin):
    """Adds a page for each of its `decisions`, for superusers alone."""

    decisions: dict[str, type[DeskForm]]

    def get_urls(self) -> list[URLPattern]:
        view, prefix = self.admin_site.admin_view(self.decide), f"players_{self.opts.model_name}"
        own = [
            path(f"<uuid:pk>/{name}/", view, {"form_class": form}, name=f"{prefix}_{name}")
            for name, form in self.decisions.items()
        ]
        return [*own, *super().get_urls()]

    def decide(self, request: HttpRequest, pk: UUID, form_class: type[DeskForm]) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        if (subject := self.get_queryset(request).filter(pk=pk).first()) is None:
            return self.gone_page(request, gettext("This account has been deleted."))
        return self.form_page(request, subject, form_class)


class OpenFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("open", _("Waiting for a decision")), ("closed", _("Closed"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        is_open = self.value() == "open"
        return queryset.filter(decision__isnull=is_open) if self.value() else queryset


@admin.register(Report)
class ReportAdmin(DecisionAdmin):
    list_display = ["about", "reason", "excerpt", "by", "created_at", "outcome"]
    list_filter = [OpenFilter, "reason"]
    list_select_related = ["player__account", "by", "decision"]
    allowed_lookups = ("player",)
    search_fields = ["name"]
    search_help_text = _("A name or a username.")
    ordering = ["created_at", "id"]
    change_list_template = "admin/moderation/reports.html"
    decisions = {
        "dismiss": forms.DismissForm,
        "rename": forms.RenameForm,
        "suspend": forms.SuspendForm,
    }

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Report], search_term: str
    ) -> tuple[QuerySet[Report], bool]:
        return queryset.filter(name_matches(search_term, "player__")), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Reports")})

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied
        if (report := self.get_object(request, object_id)) is None:
            return self.gone_page(request, gettext("This account has been deleted."))
        return self.page(
            request,
            "admin/moderation/report.html",
            str(report),
            report=report,
            player=report.player,
            match=with_seats(Match.objects.filter(pk=report.match)).first(),
            was_seated=Seat.objects.filter(match=report.match, player=report.player).exists(),
            outcome=self.outcome(report),
            history=decisions_about(report.player),
            costs=costs_for(report) if report.reason == Report.Reason.CHEATING else None,
        )

    @admin.display(description=_("player"), ordering="player__search_text")
    def about(self, report: Report) -> str:
        return report.player.label

    @admin.display(description=_("text"))
    def excerpt(self, report: Report) -> str:
        return Truncator(report.text).chars(80)

    @admin.display(description=_("decision"))
    def outcome(self, report: Report) -> str:
        return describe(report.decision) if report.decision else str(_("Waiting for a decision"))


admin.site.unregister(Player)


@admin.register(Player)
class ModeratedPlayerAdmin(DecisionAdmin, PlayerAdmin):
    list_filter = [*PlayerAdmin.list_filter, "suspended"]
    change_form_template = "admin/moderation/player.html"
    decisions = {"rename": forms.RenameForm, "suspend": forms.SuspendForm, "lift": forms.LiftForm}

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context["history"] = decisions_about(context["original"])
        return super().render_change_form(request, context, *args, **kwargs)
