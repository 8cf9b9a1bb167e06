from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern
from django.utils.translation import gettext as _

from conventions.admin import posted
from leagues.admin.club_forms import AddMembersForm, ClubForm, MemberForm
from leagues.admin.people import ClubPeople
from leagues.queries.history import in_words
from leagues.queries.merges import likely_duplicates
from players.admin.scope import account_of
from players.models import Club
from players.queries.clubs import members_of


@admin.register(Club)
class ClubAdmin(ClubPeople):
    club_path = "pk"
    list_display = ["name", "slug", "time_zone"]
    ordering = ["name"]
    search_fields = ["name", "slug"]

    def get_urls(self) -> list[URLPattern]:
        return [
            self.object_url("<slug:pk>/change/", self.club_view, "change"),
            self.object_url("<slug:pk>/history/", self.changes_view, "history"),
            self.object_url("<slug:pk>/settings/", self.settings_view, "settings"),
            self.object_url("<slug:pk>/members/", self.add_members_view, "members"),
            self.object_url("<slug:pk>/members/<uuid:player_id>/", self.member_view, "member"),
            *self.people_urls(),
            *self.list_and_add_urls(),
        ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return account_of(request).is_superuser

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        return self.form_page(
            request, ClubForm(posted(request), account_of(request)), _("New club")
        )

    def club_view(self, request: HttpRequest, club: Club) -> HttpResponse:
        members = list(members_of(club))
        leagues = club.leagues.order_by("-created_at")
        return self.page(
            request,
            "admin/leagues/club.html",
            club.name,
            original=club,
            members=members,
            duplicates=len(likely_duplicates(members)),
            leagues=leagues,
        )

    def changes_view(self, request: HttpRequest, club: Club) -> HttpResponse:
        lines = in_words(club.changes.filter(league=None))
        return self.page(
            request, "admin/leagues/history.html", _("History"), original=club, history=lines
        )

    def settings_view(self, request: HttpRequest, club: Club) -> HttpResponse:
        return self.form_page(
            request,
            ClubForm(posted(request), account_of(request), club),
            _("Settings"),
            original=club,
        )

    def add_members_view(self, request: HttpRequest, club: Club) -> HttpResponse:
        form = AddMembersForm(posted(request), account_of(request), club)
        return self.form_page(request, form, _("Add members"), original=club)

    def member_view(self, request: HttpRequest, club: Club, player_id: UUID) -> HttpResponse:
        member = get_object_or_404(members_of(club), player=player_id)
        return self.form_page(
            request,
            MemberForm(posted(request), account_of(request), member),
            str(member),
            original=club,
        )
