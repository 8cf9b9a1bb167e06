"""A whole card, typed with digits and Tab."""

from dataclasses import replace
from functools import cached_property
from typing import Any
from uuid import UUID

from django import forms
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.admin import page_url
from conventions.forms.errors import refusals_as_errors
from leagues.admin.base_forms import reason_field
from leagues.admin.league.calendar_forms import OneFixtureForm
from leagues.admin.league.result_forms import total_field
from leagues.display.cards import card_of
from leagues.display.submissions import SubmissionLine, submission_lines
from leagues.fixtures import cards, results
from leagues.fixtures.card_checks import (
    attr_of,
    check_totals,
    require_card,
    seated_twice,
    size_of,
    squads_for_card,
)
from leagues.fixtures.reports import Report
from leagues.formats.boards import Line
from leagues.season.boards import boards_of
from leagues.season.submissions import submissions_of
from leagues.season.times import day_of
from players.names import has_words, search_form

NOBODY = "0"
WON, LOST = 1, 0  # typed as the score where none was kept
# Each has the label of a side's first player, of its second, and of its score.
BOARD_LABELS = (
    _("Board %(number)s: player of %(team)s"),
    _("Board %(number)s: second player of %(team)s"),
    _("Board %(number)s: score of %(team)s"),
)
DECIDER_LABELS = (
    _("Decider: player of %(team)s"),
    _("Decider: second player of %(team)s"),
    _("Decider: score of %(team)s"),
)


class PlayerField(forms.CharField):
    """A place in the squad, or enough of a name. Gives a player, NOBODY or None."""

    def __init__(self, squad: dict[int, UUID], names: dict[UUID, Any], side: int, **options: Any):
        widget = forms.TextInput({"autocomplete": "off", "data-squad": side})
        super().__init__(required=False, max_length=200, widget=widget, **options)
        self.squad, self.names = squad, names

    def clean(self, value: Any) -> UUID | str | None:
        text = super().clean(value)
        if text in ("", NOBODY):
            return text or None
        if text.isdecimal():
            found = [pk for number, pk in self.squad.items() if number == int(text)]
        else:
            found = [pk for pk in self.squad.values() if has_words(self.names[pk], text)]
            whole = [pk for pk in found if search_form(self.names[pk]) == search_form(text)]
            found = whole or found
        if len(found) == 1:
            return found[0]
        if found:
            raise forms.ValidationError(_("That fits several. Type their number in the squad."))
        raise forms.ValidationError(_("Nobody in the squad has that number or name."))


class CardForm(OneFixtureForm):
    template = "admin/leagues/rounds/card.html"
    out_of_date = _(
        "This card changed meanwhile, so yours was not saved. "
        "Compare it with the one below, and save again if you still mean it."
    )

    def prepare(self) -> None:
        super().prepare()
        fixture, season = self.fixture, self.season
        self.kind = self.league.get_fixture_kind()
        self.teams = [season.labels[entry] for entry in fixture.entries]
        self.sizes: list[int] = []
        if not self.kind.has_card or fixture.is_bye:
            return
        self.sizes = self.kind.lineup_sizes
        self.stored = [board for board in boards_of(fixture.id) if not board.is_open]
        self.card = card_of(season, fixture)
        self.squads = squads_for_card(season, fixture, self.stored)
        self.error_fields = {}
        if self.kind.takes_decider:
            self.sizes = [*self.sizes, 2]
        for number, size in enumerate(self.sizes):
            self._add_board(number, size)
        self.button = (
            _("Save and confirm the card") if fixture.awaits_confirming else _("Save the card")
        )
        if fixture.is_settled:
            self.fields["reason"] = reason_field(required=False)

    def _is_decider(self, number: int) -> bool:
        return self.kind.takes_decider and number == len(self.sizes) - 1

    def _add_board(self, number: int, size: int) -> None:
        attr = "decider" if self._is_decider(number) else f"boards.{number}"
        labels = DECIDER_LABELS if self._is_decider(number) else BOARD_LABELS
        old = self.stored[number] if number < len(self.stored) else Line()
        for side, team in enumerate(self.teams):
            words = {"number": number + 1, "team": team}
            places = {pk: place for place, pk in self.squads[side].items()}
            typed = [NOBODY] if side in old.absent else [places[pk] for pk in old.players[side]]
            for seat in range(size):
                self.fields[f"player{number}_{side}_{seat}"] = PlayerField(
                    self.squads[side],
                    self.season.card_names,
                    side,
                    label=labels[seat] % words,
                    initial=typed[seat] if seat < len(typed) else None,
                )
            score = old.totals[side] if old.totals else None
            if old.winner is not None or (old.absent and not size):
                score = WON if old.won_by == side else LOST
            self.fields[f"score{number}_{side}"] = total_field(labels[-1] % words, score)
            self.error_fields[f"{attr}.players.{side}"] = f"player{number}_{side}_0"
        for name in (attr, f"{attr}.totals", f"{attr}.absent"):
            self.error_fields[name] = f"score{number}_0"

    def require_possible(self) -> None:
        super().require_possible()
        require_card(self.league, self.fixture)

    def consequences(self) -> list[str]:
        if self.fixture.is_being_played:
            return [gettext("A board is being played in an app. A card from here voids it.")]
        day = day_of(self.season, self.fixture)
        if day and day > self.league.club.today and not self.fixture.is_settled:
            message = gettext("This fixture is not until %(day)s. Check that it is the right one.")
            return [message % {"day": date_format(day)}]
        return []

    def state(self) -> object:
        return self.fixture.version, self.fixture.entries, getattr(self, "squads", None)

    def listed_squads(self) -> list[tuple[str, list[tuple[int, str, bool]]]]:
        """Returns each team with its players: the number, the name, and whether they have left."""
        names = self.season.card_names
        return [
            (
                team,
                [
                    (n, names[pk], pk not in self.season.player_ids([entry]))
                    for n, pk in squad.items()
                ],
            )
            for team, entry, squad in zip(
                self.teams, self.fixture.entries, self.squads, strict=True
            )
        ]

    @cached_property
    def sent(self) -> list[SubmissionLine]:
        return submission_lines(submissions_of(self.season, self.fixture))

    def rows(self) -> list[tuple[list[list[forms.BoundField]], list[forms.BoundField]]]:
        """For each board: its players by side, and its scores."""
        return [
            (
                [
                    [self[f"player{number}_{side}_{seat}"] for seat in range(size)]
                    for side in (0, 1)
                ],
                [self[f"score{number}_{side}"] for side in (0, 1)],
            )
            for number, size in enumerate(self.sizes)
        ]

    def clean(self) -> None:
        """The service stops at the first mistake, so these are looked for here too."""
        rows = self.rows()
        while not self.kind.has_lineups and rows[1:] and not any(f.value() for f in rows[-1][1]):
            rows.pop()
        decider = self._decider(*rows.pop()) if self.kind.takes_decider else []
        self.lines = [*(self._line(seats, scores) for seats, scores in rows), *decider]
        for number, line in enumerate(self.lines if self.kind.has_lineups else ()):
            with refusals_as_errors(self):
                check_totals(
                    self.league, size_of(number, line, self.sizes), line, attr_of(number, line)
                )
        for refusal in seated_twice(self.season, self.lines, self.sizes):
            with refusals_as_errors(self):
                raise refusal

    def _decider(
        self, seats: list[list[forms.BoundField]], scores: list[forms.BoundField]
    ) -> list[Line]:
        """Returns no line if it is left empty. It is singles unless a second player is typed."""
        typed = [*seats[0], *seats[1], *scores]
        if all(self.cleaned_data.get(field.name) is None for field in typed):
            return []
        size = 2 if any(side[1].value() for side in seats) else 1
        return [replace(self._line([side[:size] for side in seats], scores), is_decider=True)]

    def _line(self, seats: list[list[forms.BoundField]], scores: list[forms.BoundField]) -> Line:
        typed = [[self.cleaned_data.get(field.name) for field in side] for side in seats]
        totals = [self.cleaned_data.get(field.name) for field in scores]
        players = tuple(tuple(pk for pk in side if isinstance(pk, UUID)) for side in typed)
        if absent := tuple(side for side in (0, 1) if NOBODY in typed[side]):
            line = Line(players=players, absent=absent)
            if short := [side for side in absent if players[side]]:
                message = _("A pair that is one short loses the board. Type 0 twice, and no score.")
                self.add_error(seats[short[0]][0].name, message)
            elif totals not in ([None, None], [int(line.won_by == side) for side in (0, 1)]):
                self.add_error(scores[0].name, _("A side had nobody, so there is no score."))
            return line
        for field in (field for side in seats for field in side):
            self._require(field, _("Type their number, or 0 if there was nobody."))
        if totals[0] is None or totals[1] is None:
            message = _("Type both scores, or 1 for the winner and 0 for the loser.")
            self._require(scores[totals.index(None)], message)
            return Line(players=players)
        if set(totals) == {LOST, WON}:
            return Line(players=players, winner=totals.index(WON))
        return Line(players=players, totals=(totals[0], totals[1]))

    def _require(self, field: forms.BoundField, message: Any) -> None:
        if not field.errors and self.cleaned_data[field.name] is None:
            self.add_error(field.name, message)

    def save(self) -> None:
        terms = {"version": self.fixture.version, "reason": self.cleaned_data.get("reason", "")}
        cards.send_card(self.season, self.account, self.fixture_id, self.lines, **terms)

    def next_url(self) -> str:
        return page_url(self.league, "cards") if self.kind.has_lineups else page_url(self.league)


class DiscardCardForm(OneFixtureForm):
    button = _("Throw the card away")
    intro = _(
        "The fixture is then still to be played, and a captain can send another. "
        "This one can be restored."
    )

    def require_possible(self) -> None:
        super().require_possible()
        cards.require_waiting_card(self.fixture)

    def state(self) -> object:
        return self.fixture.version

    def save(self) -> None:
        results.set_result(self.season, self.account, self.fixture_id, Report("pending"))

    def next_url(self) -> str:
        return page_url(self.league, "cards")
