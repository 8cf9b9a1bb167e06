from contextlib import suppress
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from conventions.refusals import NotFound
from games.admin.matches import MatchListAdmin
from games.admin.names import load_to_show
from games.models import Deal
from games.queries.matches import reveal_deal, with_seats


@admin.register(Deal)
class DealAdmin(MatchListAdmin):
    club_path = "match__club"
    match_id_path = "match__pk"
    list_display = ["__str__", "players", "ending", "pips_left", "points"]
    list_filter = ["ending", "match__kind"]
    ordering = ["-id"]
    change_form_template = "admin/games/deal.html"
    fields = ["match", "number", "ending", "points", "commitment"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        deals: Any = super().get_queryset(request).select_related("match")
        return with_seats(deals, "match__seats")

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

    @admin.display(description=_("pips"))
    def pips_left(self, deal: Deal) -> str:
        return " : ".join(map(str, deal.score.pips)) or "—"

    @admin.display(description=_("commitment"))
    def commitment(self, deal: Deal) -> str:
        return deal.commitment or "—"
