from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from conventions.admin import refusals_as_errors
from conventions.ids import read_id
from conventions.lanes import served_in
from games.api.boards import board_lane
from games.periods import Period
from games.queries.boards import Board, read_board
from players.models import RANKED, Club
from players.queries.players import search_players

FIGURES = {
    "rating": _("Rating"),
    "wins": _("Wins"),
    "win_rate": _("Win rate"),
    "points": _("Total scored"),
    "rating_gain": _("Rating gain"),
}


class BoardForm(forms.Form):
    by = forms.ChoiceField(label=_("Rank by"), choices=FIGURES.items(), required=False)
    period = forms.CharField(
        label=_("Period"),
        required=False,
        widget=forms.TextInput({"placeholder": "2027, 2027-01, 2027-W05"}),
    )
    club = forms.ModelChoiceField(
        Club.objects.order_by("sort_name"),
        label=_("Club"),
        required=False,
        empty_label=_("Everyone"),
    )
    min_matches = forms.IntegerField(
        label=_("Fewest matches"), required=False, min_value=0, max_value=10**9
    )
    search = forms.CharField(label=_("Find a player"), required=False, max_length=200)

    def clean_period(self) -> Period | None:
        try:
            return Period.read(self.cleaned_data["period"]) if self.cleaned_data["period"] else None
        except ValueError:
            message = _(
                "Expected a year, a month or an ISO week that exists: 2027, 2027-01, 2026-W53."
            )
            raise forms.ValidationError(message) from None


@served_in(board_lane)
@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    form = BoardForm(request.GET, label_suffix="")
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        data = form.cleaned_data
        board = Board(data["by"] or "rating", data["period"], data["min_matches"], data["club"])
        around = read_id(request.GET["around"]) if request.GET.get("around") else None
        if data["search"]:
            found = context["found"] = list(
                search_players(data["search"]).filter(RANKED).order_by("search_text")[:20]
            )
            around = found[0].pk if len(found) == 1 else around
        with refusals_as_errors(form):
            page = read_board(board, cursor=request.GET.get("cursor"), around=around)
            context.update(page=page, around=around, by=board.by)
    return render(request, "pages/leaderboard.html", context, status=400 if form.errors else 200)
