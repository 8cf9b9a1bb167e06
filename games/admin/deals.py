from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from conventions.refusals import NotFound
from games.admin.matches import match_search, seat_names
from games.admin.names import load_to_show, use_club_names
from games.models import Deal
from games.queries.matches import reveal_deal, with_seats
from players.admin.scope import ClubScopedAdmin
from players.models import Club


@admin.register(Deal)
class DealAdmin(ClubScopedAdmin):
    club_path = "match__club"
    list_display = ["__str__", "players", "ending", "pips_left", "points"]
    list_filter = ["ending", "match__kind"]
    search_fields = ["match__id"]
    search_help_text = _("Players' names, or the start of a match's id.")
    ordering = ["-id"]
    change_form_template = "admin/games/deal.html"
    fields = ["match", "number", "ending", "points", "commitment"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        deals: Any = super().get_queryset(request).select_related("match")
        return with_seats(deals, "match__seats")

    def club_of(self, subject: Any) -> Club | None:
        return super().club_of(subject.match)

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        changelist = super().get_changelist_instance(request)
        matches = [deal.match for deal in changelist.result_list]
        use_club_names((match, seat) for match in matches for seat in match.seats.all())
        return changelist

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Deal], search_term: str
    ) -> tuple[QuerySet[Deal], bool]:
        return queryset.filter(match_search(request, search_term, "match__pk")), False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        deal = context["original"]
        record = load_to_show(deal.match_id)
        context.update(title=str(deal), subtitle=" · ".join(map(str, record.seats)))
        with suppress(NotFound):
            revealed = context["revealed"] = reveal_deal(record, deal.number)
            hands = revealed.hands or [[] for _seat in record.seats]
            context["hands"] = list(zip(record.seats, hands, revealed.score.pips, strict=True))
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("players"))
    def players(self, deal: Deal) -> str:
        return seat_names(deal.match)

    @admin.display(description=_("pips"))
    def pips_left(self, deal: Deal) -> str:
        return " : ".join(map(str, deal.score.pips)) or "—"

    @admin.display(description=_("commitment"))
    def commitment(self, deal: Deal) -> str:
        return deal.commitment or "—"
