"""The play page is a client of the public API. All that the server gives it is its words."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from conventions.lanes import Lane, served_in
from games.models import FinishReason, Status
from games.models.matches import BOTS
from games.wording import PRESETS

# A number in each of the browser's plural categories, for English and Russian.
PLURALS = {"one": 1, "few": 2, "many": 5, "other": 5}


@served_in(Lane.GENERAL)
@require_safe
def play(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/play.html", {"words": _words(), "bots": BOTS, "presets": PRESETS})


def _words() -> dict[str, object]:
    return {
        "status": dict(Status.choices),
        "reason": dict(FinishReason.choices),
        "needs": {
            "join": _("You are invited"),
            "move": _("Your turn"),
            "confirm": _("Confirm the result"),
        },
        "ending": {
            "out": _("A hand is empty."),
            "blocked": _("Nothing fits, and there is nothing to draw."),
            "closed": _("No tile that is left can ever fit."),
        },
        "end": {"left": _("Left end"), "right": _("Right end")},
        "drew": {
            form: ngettext("%(name)s draws %(count)s tile.", "%(name)s draws %(count)s tiles.", n)
            for form, n in PLURALS.items()
        },
        "tiles": {
            form: ngettext("%(count)s tile", "%(count)s tiles", n) for form, n in PLURALS.items()
        },
        "pips": {form: ngettext("%(pips)s pip", "%(pips)s pips", n) for form, n in PLURALS.items()},
        "played": _("%(name)s plays %(tile)s."),
        "passed": _("%(name)s passes: nothing fits, and there is nothing to draw."),
        "leads": _("Deal %(number)s: %(name)s leads."),
        "dealOver": _("Deal %(number)s is over"),
        "scores": _("%(name)s: +%(points)s"),
        "drawnDeal": _("The pips are level, so nobody scores."),
        "matador": _("matador"),
        "leaving": _("leaving %(half)s open"),
        "needsHalf": _("needs %(halves)s"),
        "anyTile": _("any tile"),
        "onlyMatador": _("a matador only"),
        "yourTurn": _("Your turn: choose a marked tile."),
        "mustDraw": _("Your turn: nothing fits, so draw."),
        "waitingFor": _("Waiting for %(name)s."),
        "timed_out": _("%(name)s is out of time, so a bot plays this turn."),
        "guest": _("a guest"),
        "openSeat": _("an open seat"),
        "place": _("Place %(place)s"),
        "nothing": _("Nothing here."),
        "correct": _("Correct"),
        "deal": _("Deal"),
        "total": _("Total"),
        "settled": _("The pips settle it"),
        "nobody": _("Nobody"),
        "dealForm": _("Deal %(number)s: what was left in each hand"),
        "online": _("Play online"),
        "sheet": _("Score pad"),
        "round": _("Round %(number)s"),
        "claimed": _("Your club history is now yours."),
        "noSuchUser": _("Nobody has the username %(name)s."),
        "reallyResign": _("Resign, and lose the match?"),
    }
