"""A notice as a sentence, in the active language."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

# By type and `case`. The second is for when there is nobody to name: guests' names are anyone's
# words, and are never sent.
_SENTENCES: dict[tuple[str, str], tuple[Any, ...]] = {
    ("invited", ""): (_("%(names)s invites you to a match."),),
    ("invited", "rematch"): (_("%(names)s invites you to a rematch."),),
    ("your_turn", ""): (_("It is your turn in your match with %(names)s."), _("It is your turn.")),
    ("confirm", ""): (
        _("The score of your match with %(names)s waits for you to confirm it."),
        _("A score waits for you to confirm it."),
    ),
    ("confirm", "unconfirmed"): (
        _("%(league)s, round %(round)s: %(names)s sent the card. Check it, and confirm it."),
    ),
    ("confirm", "disputed"): (
        _("%(league)s, round %(round)s: %(names)s sent a different card. Check it."),
    ),
    ("fixture", "confirmed"): (_("%(league)s, round %(round)s: the result stands: %(score)s."),),
    ("match_finished", ""): (
        _("Your match with %(names)s is over."),
        _("Your match is over."),
    ),
    ("match_finished", "won"): (
        _("You won your match with %(names)s."),
        _("You won your match."),
    ),
    ("match_finished", "timeout"): (_("Your time ran out, and you lost the match."),),
    ("match_cancelled", ""): (
        _("Your match with %(names)s is cancelled."),
        _("Your match is cancelled."),
    ),
    ("match_cancelled", "declined"): (_("%(names)s declined the invitation."),),
    ("match_cancelled", "left"): (_("%(names)s left, so your match is cancelled."),),
    ("match_cancelled", "no_show"): (_("Your match is cancelled: a player never moved."),),
    ("match_cancelled", "expired"): (_("Your match is cancelled: its table did not fill."),),
    ("fixture", ""): (_("%(league)s, round %(round)s: you play %(names)s."),),
    ("fixture", "dated"): (_("%(league)s, round %(round)s: you play %(names)s on %(day)s."),),
    ("fixture", "undated"): (
        _("%(league)s, round %(round)s: your fixture with %(names)s no longer has a date."),
    ),
    ("fixture", "moved"): (
        _("%(league)s, round %(round)s: your fixture with %(names)s has a new time or place."),
    ),
    ("league", "announced"): (_("%(league)s has news from its organiser."),),
    ("league", "admitted"): (_("You are now entered in %(league)s."),),
    ("league", "partner"): (_("%(names)s has signed up for %(league)s with you. Sign up too."),),
    ("fixture", "postponed"): (
        _("%(league)s, round %(round)s: your fixture with %(names)s is postponed."),
    ),
}


def sentence(type: str, facts: Mapping[str, Any], names: Mapping[str, str]) -> str:
    """`names` are by player's id, and lack those of deleted players."""
    known = [names.get(player) or gettext("Deleted player") for player in facts.get("who", ())]
    known += facts.get("teams", ())
    forms = _SENTENCES.get((type, facts.get("case", ""))) or _SENTENCES[type, ""]
    day = facts.get("day") and date_format(date.fromisoformat(facts["day"]), "DATE_FORMAT")
    text: str = forms[0 if known else -1] % {**facts, "names": ", ".join(known), "day": day}
    return text
