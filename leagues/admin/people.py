"""A club's members in files, on claim slips, and merged."""

from functools import partial
from typing import Any
from uuid import UUID

from django import forms
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern
from django.utils.translation import gettext_lazy as _

from conventions.admin import posted, refusals_as_errors
from leagues.admin.files import download, import_page
from leagues.queries import exports
from leagues.queries.merges import likely_duplicates, obstacle, order_for_merge
from leagues.queries.seasons import entries_of
from leagues.services.member_import import import_members
from leagues.services.merges import issue_code, merge_members
from players.admin.scope import ClubScopedAdmin, account_of
from players.models import Account, Club, Membership
from players.queries.clubs import get_member, members_of


class SlipsForm(forms.Form):
    members = forms.TypedMultipleChoiceField(
        label=_("Members with no account"), coerce=UUID, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.by_player = {m.player_id: m for m in members_of(club) if not m.player.has_account}
        self.fields["members"].choices = [(pk, str(m)) for pk, m in self.by_player.items()]  # type: ignore[attr-defined]


class TwoMembersForm(forms.Form):
    def __init__(self, data: Any, members: list[Membership]) -> None:
        super().__init__(data)
        choices = [("", "—"), *((member.player_id, str(member)) for member in members)]
        for name, label in [("player", _("Merge")), ("into", _("into"))]:
            self.fields[name] = forms.TypedChoiceField(label=label, choices=choices, coerce=UUID)

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["player"] == self.cleaned_data["into"]:
            self.add_error("into", _("Choose two different members."))


class MergeForm(forms.Form):
    template = "admin/leagues/merge.html"

    def __init__(self, data: Any, account: Account, club: Club, player: UUID, into: UUID) -> None:
        super().__init__(data)
        self.save = lambda: merge_members(account, club, player, into).club
        gone, kept = order_for_merge(get_member(club, player).player, get_member(club, into).player)
        self.gone, self.kept = get_member(club, gone.pk), get_member(club, kept.pk)
        self.obstacle = obstacle(gone, kept)
        self.match_count = gone.seats.count()
        self.leagues = [entry.league for entry in entries_of(gone.pk).select_related("league")]


class ClubPeople(ClubScopedAdmin):
    def people_urls(self) -> list[URLPattern]:
        return [
            self.object_url("<slug:pk>/import/", self.import_view, "import"),
            self.object_url("<slug:pk>/export/<slug:what>.<slug:kind>", self.export_view, "export"),
            self.object_url("<slug:pk>/claim-codes/", self.slips_view, "slips"),
            self.object_url("<slug:pk>/merge/", self.merge_view, "merge"),
        ]

    def import_view(self, request: HttpRequest, club: Club) -> HttpResponse:
        run = partial(import_members, account_of(request), club)
        return import_page(
            self,
            request,
            club,
            run,
            _("Import members"),
            _("Columns: name, and optionally number and email."),
        )

    def export_view(self, request: HttpRequest, club: Club, what: str, kind: str) -> HttpResponse:
        if what not in ("members", "template"):
            raise Http404
        return download(
            f"{club.slug} {what}",
            kind,
            exports.member_rows(club) if what == "members" else [exports.MEMBER_HEADERS],
        )

    def slips_view(self, request: HttpRequest, club: Club) -> HttpResponse:
        form, account = SlipsForm(posted(request), club), account_of(request)
        if form.is_valid():
            with refusals_as_errors(form), transaction.atomic():
                slips = [
                    (form.by_player[pk], *issue_code(account, club, pk))
                    for pk in form.cleaned_data["members"]
                ]
                return render(
                    request,
                    "print/slips.html",
                    {"club": club, "slips": slips, "site": request.build_absolute_uri("/")},
                )
        return self.page(
            request, "admin/leagues/slips.html", _("Claim codes"), form=form, original=club
        )

    def merge_view(self, request: HttpRequest, club: Club) -> HttpResponse:
        members = list(members_of(club))
        chosen = TwoMembersForm(request.GET if "into" in request.GET else None, members)
        if chosen.is_valid():
            form = MergeForm(posted(request), account_of(request), club, **chosen.cleaned_data)
            return self.form_page(request, form, _("Merge two members"), original=club)
        pairs = likely_duplicates(members)
        return self.page(
            request,
            "admin/leagues/duplicates.html",
            _("Merge two members"),
            form=chosen,
            original=club,
            pairs=pairs,
        )
