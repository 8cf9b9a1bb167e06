"""A list of teams: a row for each player, or a row for each team with its squad beside it."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.spreadsheets.cells import JOINT, Sample, is_ditto, is_nothing, plain, words_of
from leagues.spreadsheets.layouts import Body, Layout, Row, headed_twice
from leagues.spreadsheets.member_columns import NAME_PARTS, MemberLayout
from leagues.spreadsheets.member_rows import is_remark, name_in, without_list_number
from leagues.spreadsheets.sources import Columns
from leagues.spreadsheets.totals import is_total

_PEOPLE = MemberLayout()
_NAME_ROLES = ("name", *NAME_PARTS)
_NUMBERED = re.compile(r"(player|member|reserve|игрок|участник|запасной)#?\d{1,2}")
_CAPTAIN = r"c|cpt|capt?\.?|captain|skipper|[кс]|кап\.?|капитан"
_MARK = re.compile(rf"{_CAPTAIN}|yes|y|да|true|истина|[1xх+*✓✔]", re.IGNORECASE)
_NO_MARK = re.compile(r"n|false|ложь|0", re.IGNORECASE)
_MARKED_NAME = re.compile(rf"(.+?)\s*\((?:{_CAPTAIN})\)", re.IGNORECASE)


class TeamLayout(Layout):
    columns = {
        "team": ["team", "teamname", "teams", "команда", "названиекоманды", "команды"],
        **{role: _PEOPLE.columns[role] for role in _NAME_ROLES},
        "squad": ["squad", "players", "members", "состав", "составкоманды", "игроки", "участники"],
        "captain": ["captain", "teamcaptain", "capt", "skipper", "капитан", "капитанкоманды"],
        "venue": [
            *("venue", "homevenue", "pub", "homepub", "home", "playsat", "место", "площадка"),
            *("местоигры", "местопроведения", "домашняяплощадка", "паб"),
        ],
    }
    labels = {
        "team": gettext_lazy("team"),
        **{role: _PEOPLE.labels[role] for role in _NAME_ROLES},
        "squad": gettext_lazy("several players"),
        "captain": gettext_lazy("captain"),
        "venue": gettext_lazy("venue"),
    }
    required = ["team"]
    joined = (*_NAME_ROLES, "squad")
    merged_down = ["team"]
    sheet_titles = re.compile(r"\b(teams?|squads?|команды|составы?)\b")

    def knows(self, title: str) -> bool:
        return bool(self._own_role(title)) or _PEOPLE.knows(title)

    def recognise(self, titles: Sequence[str], sample: Sample) -> Columns:
        columns: dict[str, list[int]] = {}
        for column, title in enumerate(titles):
            if (role := self._own_role(title)) and (role == "squad" or role not in columns):
                columns.setdefault(role, []).append(column)
        if "squad" not in columns:
            others = ["?" if self._own_role(title) else title for title in titles]
            people = _PEOPLE.recognise(others, sample)
            return columns | {role: people[role] for role in _NAME_ROLES if role in people}
        if not columns["squad"][1:] and not _has_a_row_a_team(columns, sample):
            columns["name"] = columns.pop("squad")  # and so a comma is part of one name
        return columns

    def guess(self, sample: Sample) -> Columns:
        return {"team": [0], "name": [1]} if sample.width > 1 else {"team": [0]}

    def lacks(self, columns: Columns) -> list[str]:
        return [] if "team" in columns else ["team"]

    def doubt(self, titles: Sequence[str], columns: Columns, sample: Sample) -> str | None:
        teams = [title for title in titles if self._own_role(title) == "team"]
        return headed_twice(teams[0]) if teams[1:] else None

    def rivals(self, role: str) -> Sequence[str]:
        return _PEOPLE.rivals(role)

    def leave_out(self, body: Body) -> None:
        for line in (line for line in body.lines if not line.left_out):
            if is_total(line.filled[0]):
                line.left_out = _("this is a row of totals")
            elif len(line.filled) == 1 and is_remark(line.filled[0]):
                line.left_out = _("this is a heading or a footer")

    def complete(self, body: Body) -> None:
        """A team is often written once, above or beside its first player."""
        team = ""
        for line in (line for line in body.lines if not line.left_out):
            if line.row["team"] and not is_ditto(line.row["team"]):
                team = line.row["team"]
            line.row["team"] = team
            if is_ditto(line.row["venue"]) or is_nothing(line.row["venue"]):
                line.row["venue"] = ""

    def _own_role(self, title: str) -> str | None:
        header = "".join(words_of(title))
        own = (role for role in ("team", "squad", "captain", "venue"))
        found = next((role for role in own if {header, plain(title)} & {*self.columns[role]}), None)
        return found or ("squad" if _NUMBERED.fullmatch(header) else None)


def _has_a_row_a_team(columns: Columns, sample: Sample) -> bool:
    teams = sample.cells(columns["team"][0]) if "team" in columns else []
    return len(set(teams)) == len(teams) >= len(sample.cells(columns["squad"][0]))


def players_in(row: Row) -> list[str]:
    listed = re.split(f"[{JOINT},;]", row["squad"])
    names = (without_list_number(name.strip()) for name in (name_in(row), *listed))
    return [name for name in names if not is_nothing(name)]


def split_captain(name: str) -> tuple[str, bool]:
    """“Anna Lind (c)” is the captain."""
    marked = _MARKED_NAME.fullmatch(name[:200])
    return (marked[1], True) if marked else (name, False)


def says_yes(cell: str) -> bool:
    return bool(_MARK.fullmatch(cell))


def says_no(cell: str) -> bool:
    return is_nothing(cell) or bool(_NO_MARK.fullmatch(cell))
