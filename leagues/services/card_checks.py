"""Whether a card, or a bare count of boards, can be right."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import UUID

from django.utils.translation import gettext as _

from conventions.refusals import Invalid, Required
from games.engine.sheet import final_totals
from games.refusals import ImpossibleScore
from games.services.orders import checked_rules
from games.services.sheets import impossible_as_refusal
from leagues.formats.boards import Line, boards_won, majority
from leagues.models import League
from leagues.queries.boards import BoardState
from leagues.queries.fixtures import FixtureState
from leagues.queries.seasons import Season


def checked_card(
    season: Season, fixture: FixtureState, lines: Sequence[Line], stored: Sequence[BoardState]
) -> list[Line]:
    """A line that says what the `stored` one does is given back as that one."""
    league = season.league
    require_card(league, fixture)
    if league.boards and len(lines) != len(league.boards):
        message = _("A card here has %(count)s boards.")
        raise Invalid(message, attr="boards", count=len(league.boards))
    sizes = league.boards or [1 + league.is_for_pairs] * len(lines)
    # Somebody who has left the squad since stays on the card that they played on.
    eligible = [
        {*season.player_ids([entry]), *(pk for board in stored for pk in board.players[side])}
        for side, entry in enumerate(fixture.entries)
    ]
    card: list[Line] = []
    for number, (line, size) in enumerate(zip(lines, sizes, strict=True)):
        old, attr = stored[number] if number < len(stored) else None, f"boards.{number}"
        if league.best_of and not any(line.players):
            line = _with_usual_players(season, fixture, line, old)
        _check_one_result(line, attr)
        _check_players(season, fixture, line, size, eligible, attr)
        if old and old.gist == line.gist:
            line = old
        else:
            check_totals(league, size, line, attr)
        card.append(line)
    if league.best_of:
        _check_it_ends(card, league.best_of)
    for refusal in seated_twice(season, card, sizes):
        raise refusal
    check_score(league, boards_won(card), "boards")
    return card


def require_card(league: League, fixture: FixtureState) -> None:
    if not league.has_boards:
        raise Invalid(_("A fixture of this league is one match, and has no card."), attr="boards")
    if len(fixture.entries) != 2:
        raise Invalid(
            _("One entry alone has a bye or is excused; two or more play."), attr="boards"
        )


def check_totals(league: League, size: int, line: Line, board: str) -> None:
    if not line.totals:
        return
    rules, attr = checked_rules(league.rules_for(size), 2 * size), f"{board}.totals"
    if max(line.totals) < rules.target:
        message = _("No side has reached %(target)s. If it was cut short, give only its winner.")
        raise ImpossibleScore(message, attr=attr, target=rules.target)
    with impossible_as_refusal(attr):
        final_totals(rules, 2 * size, line.totals, stopped=False)


def check_score(league: League, won: Sequence[int], attr: str) -> None:
    """Boards that both teams left empty go to neither, so the two may add up to fewer."""
    if league.boards and sum(won) > len(league.boards):
        message = _("Give the boards that each side won. There are only %(count)s.")
        raise ImpossibleScore(message, attr=attr, count=len(league.boards))
    if league.best_of and not min(won) < max(won) == majority(league.best_of):
        message = _("It ends when one side has won %(count)s boards.")
        raise ImpossibleScore(message, attr=attr, count=majority(league.best_of))
    if league.system.needs_winner and won[0] == won[1]:
        message = _("A knockout cannot be level. Have a board played again, and give that result.")
        raise ImpossibleScore(message, attr=attr)


def _with_usual_players(
    season: Season, fixture: FixtureState, line: Line, old: BoardState | None
) -> Line:
    players = (
        () if side in line.absent else (old and old.players[side]) or season.player_ids([entry])
        for side, entry in enumerate(fixture.entries)
    )
    return replace(line, players=tuple(map(tuple, players)))


def _check_one_result(line: Line, attr: str) -> None:
    given = sum([line.totals is not None, line.winner is not None, bool(line.absent)])
    if given != 1:
        message = _("A board has one of these: its score, its winner, or who was absent.")
        raise (Invalid if given else Required)(message, attr=attr)
    if len(set(line.absent)) < len(line.absent):
        raise Invalid(_("Name each absent side once."), attr=f"{attr}.absent")


def _check_players(
    season: Season,
    fixture: FixtureState,
    line: Line,
    size: int,
    eligible: Sequence[set[UUID]],
    board: str,
) -> None:
    for side, players in enumerate(line.players):
        attr, team = f"{board}.players.{side}", season.labels[fixture.entries[side]]
        if side in line.absent and players:
            message = _("%(team)s had nobody at this board, so it names no player.")
            raise Invalid(message, attr=attr, team=team)
        if len(players) != size and (players or not line.absent):
            message = (
                _("This board needs one player of %(team)s.")
                if size == 1
                else _("This board needs two players of %(team)s.")
            )
            raise Invalid(message, attr=attr, team=team)
        if not eligible[side].issuperset(players):
            message = _("Only those who play for %(team)s can be named here.")
            raise Invalid(message, attr=attr, team=team)
        if len(set(players)) < len(players):
            raise Invalid(
                _("%(name)s is named twice."), attr=attr, name=season.card_names[players[0]]
            )


def seated_twice(season: Season, card: Sequence[Line], sizes: Sequence[int]) -> Iterator[Invalid]:
    """Only a team's players can be."""
    seated: dict[tuple[UUID, int], int] = {}
    side_of: dict[UUID, int] = {}
    for number, line in enumerate(card if season.league.boards else ()):
        for side, pk in ((own, pk) for own in (0, 1) for pk in line.players[own]):
            attr = f"boards.{number}.players.{side}"
            if side_of.setdefault(pk, side) != side:
                message = _("%(name)s cannot play for both teams.")
                yield Invalid(message, attr=attr, name=season.card_names[pk])
            elif (earlier := seated.setdefault((pk, sizes[number]), number)) != number:
                message = _("%(name)s is at board %(number)s already.")
                yield Invalid(message, attr=attr, name=season.card_names[pk], number=earlier + 1)


def _check_it_ends(card: Sequence[Line], best_of: int) -> None:
    if len(card) > best_of or max(boards_won(card[:-1])) >= majority(best_of):
        message = _("It ends when one side has won %(count)s boards.")
        raise ImpossibleScore(message, attr="boards", count=majority(best_of))
