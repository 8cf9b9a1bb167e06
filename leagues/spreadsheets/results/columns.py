"""Which column of a list of results is which."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.spreadsheets.cells import Sample, is_like_name, is_number, plain, words_of
from leagues.spreadsheets.layouts import Layout, headed_twice
from leagues.spreadsheets.results import rows as result_rows
from leagues.spreadsheets.results.dates import is_date, is_like_date
from leagues.spreadsheets.results.rows import SIDES, TOTALS
from leagues.spreadsheets.results.scores import as_outcome, as_round, is_score
from leagues.spreadsheets.sources import Columns

_ORDINALS = [
    r"1|a|а|i|one|first|st|home|white|перв\w+|хозя\w+|бел\w+",
    r"2|b|б|ii|two|second|nd|away|visitors?|black|opponent|against|втор\w+|гост\w+|черн\w+"
    r"|соперник\w*|противник\w*",
    r"3|c|third|трет\w+",
    r"4|d|fourth|четверт\w+",
    r"winn(er|ing)|победител\w+",  # the first and the second again, where nothing else is
    r"los(er|ing)|проигравш\w+",
]
_NAME_PARTS = r"name|names|surname|lastname|forename|firstname|фио|имя|фамилия|отчество"
_PLAYERS = (
    rf"{_NAME_PARTS}|(player|team|pair|side|member|entry|partner)s?|p|(игрок|участник)(а|и|ов)?"
    r"|пар[аы]|команд[аы]"
)
_TOTALS = ["totals?", "scores?", "счет", "ft", "goals", "очки|очков", "points|pts", "сумма|итог"]
_TOTALS += ["results?", "результат"]
_FOR_AND_AGAINST = ["for|забил|забито", "against|пропустил|пропущено"]
_NUMBER = "no|#|number|номер|of|the"
_OTHERS = {  # a word that it must have, the most telling first, and those that it may
    "round": (["round|тура?|раунда?", "rd|rnd|matchday", "week|неделя"], _NUMBER),
    "table": (["table|стола?"], _NUMBER),
    "date": (
        ["date|дата|datetime"],
        "match|game|played|time|and|of|и|время|матча|игры|встречи|проведения",
    ),
    "outcome": (["outcome|исход", "status|статус"], "match|матча|встречи"),
}
_FILLER = "s|of|the|full|final|й|го|я|no|#"


class _Meaning(NamedTuple):
    kind: str  # "player", "total", or a role
    rank: int = 0  # the lowest is the most telling
    side: int | None = None
    is_name_part: bool = False


class ResultLayout(Layout):
    columns = {
        "round": ["round", "тур", "раунд"],
        "first": ["first", "player1", "первый", "игрок1"],
        "second": ["second", "player2", "второй", "игрок2"],
        "first_total": ["firsttotal", "score1", "очкипервого", "счетпервого", "очки1", "счет1"],
        "second_total": ["secondtotal", "score2", "очкивторого", "счетвторого", "очки2", "счет2"],
        "date": ["date", "дата"],
        "stopped": ["stopped", "остановлен"],
        **{role: [] for role in ("outcome", "table", "score", "fixture", *SIDES[2:], *TOTALS[2:])},
    }
    labels = {
        "round": gettext_lazy("round"),
        "date": gettext_lazy("date"),
        "first": gettext_lazy("first player"),
        "second": gettext_lazy("second player"),
        "third": gettext_lazy("third player"),
        "fourth": gettext_lazy("fourth player"),
        "fixture": gettext_lazy("both players"),
        "first_total": gettext_lazy("first's total"),
        "second_total": gettext_lazy("second's total"),
        "third_total": gettext_lazy("third's total"),
        "fourth_total": gettext_lazy("fourth's total"),
        "score": gettext_lazy("both totals"),
        "table": gettext_lazy("table's number"),
        "stopped": gettext_lazy("time was called"),
        "outcome": gettext_lazy("bye, forfeit or the like"),
    }
    required = ["round", "first", "second", "first_total", "second_total"]
    joined = SIDES
    merged_down = ["round", "date", "table"]
    sheet_titles = re.compile(r"\b(results?|matches|games|результаты|матчи|игры|встречи)\b")
    leave_out = staticmethod(result_rows.leave_out)
    complete = staticmethod(result_rows.complete)

    def __init__(self, sides: int = 2) -> None:
        self.unused = (*SIDES[sides:], *TOTALS[sides:])

    def knows(self, title: str) -> bool:
        return self._meaning(title) is not None

    def recognise(self, titles: Sequence[str], sample: Sample) -> Columns:
        found = {n: meaning for n, title in enumerate(titles) if (meaning := self._meaning(title))}
        found |= _for_and_against(titles, sample)
        tests = {"date": is_like_date, "outcome": as_outcome}
        columns: dict[str, list[int]] = {}
        for column, (kind, rank, *_rest) in sorted(found.items(), key=lambda item: item[1].rank):
            is_sure = kind not in tests or rank < 0
            if kind in self.columns and (is_sure or sample.allows(column, tests[kind])):
                columns.setdefault(kind, [column])
        players = {n: m for n, m in found.items() if m.kind == "player"}
        totals = {n: m for n, m in found.items() if m.kind == "total"}
        scores = [n for n in totals if sample.mostly(n, is_score)]
        columns |= _by_side(players, SIDES, titles, sample)
        both = (n for n in range(len(titles)) if sample.mostly(n, result_rows.VERSUS.search))
        if "second" not in columns and (fixture := next(both, None)) is not None:
            columns = {
                r: used for r, used in columns.items() if r != "first" and fixture not in used
            }
            columns["fixture"] = [fixture]
        if scores and not any(meaning.rank < 0 for meaning in totals.values()):
            columns["score"] = [min(scores, key=lambda n: totals[n].rank)]
        else:
            columns |= _by_side(totals, TOTALS, titles, sample)
            has_two_sides = columns.keys() & {"second", "fixture"}
            is_one_for_two = has_two_sides and "second_total" not in columns
            if is_one_for_two and totals and not sample.mostly(min(totals), is_number):
                columns["score"] = columns.pop("first_total", [min(totals)])
        return {role: used for role, used in columns.items() if role not in self.unused}

    def guess(self, sample: Sample) -> Columns:
        columns: dict[str, list[int]] = {}
        for column in range(sample.width):
            roles: Sequence[str] = ()
            if sample.mostly(column, is_score):
                roles = ["score"]
            elif sample.mostly(column, lambda cell: as_round(cell) is not None and cell[4:5] == ""):
                roles = TOTALS[:2] if "first" in columns else ["round"]
            elif sample.mostly(column, as_round):
                roles = ["date"] if sample.mostly(column, is_number) else ["round"]
            elif sample.mostly(column, is_like_name):
                roles = SIDES[:2]
            elif "date" not in columns and any(map(is_date, sample.cells(column)[:3])):
                roles = ["date"]
            if role := next((role for role in roles if role not in columns), None):
                columns[role] = [column]
        return columns

    def lacks(self, columns: Columns) -> list[str]:
        needed = ["first"] if "table" in columns else ["first", "second"]
        given = {*columns, *(SIDES[:2] if "fixture" in columns else ())}
        if not given.isdisjoint(TOTALS):
            needed += [total for side, total in zip(SIDES, TOTALS, strict=True) if side in given]
        return [role for role in needed if role not in given]

    def doubt(self, titles: Sequence[str], columns: Columns, sample: Sample) -> str | None:
        used = {column for role in columns.values() for column in role}
        headers = [plain(title) for title in titles]
        for column in set(range(len(titles))) - used:
            if headers[column] and headers.index(headers[column]) in used:
                return headed_twice(titles[column])
        return self.warning(columns, sample)

    def warning(self, columns: Columns, sample: Sample) -> str | None:
        used = {column for role in columns.values() for column in role}
        has_figures = any(
            sample.mostly(column, lambda cell: is_number(cell) or is_score(cell))
            for column in set(range(sample.width)) - used
        )
        if has_figures and columns.keys().isdisjoint(["score", *TOTALS]):
            return _("No column was found for the totals, so every row would be still to play.")
        return None

    def rivals(self, role: str) -> Sequence[str]:
        for whole, parts in ("score", TOTALS), ("fixture", SIDES):
            if role == whole or role in parts:
                return parts if role == whole else [whole]
        return []

    def _meaning(self, title: str) -> _Meaning | None:
        for role, headers in self.columns.items():
            if plain(title) in headers:
                rank = headers.index(plain(title)) - len(headers)
                for kind, roles in ("player", SIDES), ("total", TOTALS):
                    if role in roles:
                        return _Meaning(kind, rank, roles.index(role))
                return _Meaning(role, rank)
        return _loose_meaning(title)


@lru_cache(1000)
def _loose_meaning(title: str) -> _Meaning | None:
    text = re.sub(r"\b(first|last|match) (name|day)\b", r"\1\2", " ".join(words_of(title)))
    words = text.split()
    for role, (keys, extra) in _OTHERS.items():
        ranks = [_place(word, keys) for word in words if not re.fullmatch(extra, word)]
        if ranks and None not in ranks:
            return _Meaning(role, min(rank for rank in ranks if rank is not None))
    return _side_meaning([word for word in words if not re.fullmatch(_FILLER, word)])


def _for_and_against(titles: Sequence[str], sample: Sample) -> dict[int, _Meaning]:
    """Over figures, “Against” is a total and not an opponent."""
    sides = {n: _place(plain(title), _FOR_AND_AGAINST) for n, title in enumerate(titles)}
    found = {
        n: side for n, side in sides.items() if side is not None and sample.mostly(n, is_number)
    }
    return {n: _Meaning("total", 0, s) for n, s in found.items()} if len(found) == 2 else {}


def _side_meaning(words: list[str]) -> _Meaning | None:
    sides = {side for word in words if (side := _place(word, _ORDINALS)) is not None}
    rest = [word for word in words if _place(word, _ORDINALS) is None]
    ranks = [_place(word, _TOTALS) for word in rest if not re.fullmatch(_PLAYERS, word)]
    if len(sides) > 1 or None in ranks or not (rest or any(len(word) > 2 for word in words)):
        return None
    side = next(iter(sides), None)
    rank = min((rank for rank in ranks if rank is not None), default=0)
    if side is not None and side >= len(SIDES):
        side, rank = side - len(SIDES), rank + len(_TOTALS)
    is_part = any(re.fullmatch(_NAME_PARTS, word) for word in rest)
    return _Meaning("total" if ranks else "player", rank, side, is_part)


def _place(word: str, patterns: Sequence[str]) -> int | None:
    return next((n for n, pattern in enumerate(patterns) if re.fullmatch(pattern, word)), None)


def _by_side(
    found: dict[int, _Meaning], roles: Sequence[str], titles: Sequence[str], sample: Sample
) -> dict[str, list[int]]:
    """Those that name no side take the free ones, from left to right."""
    columns: dict[str, list[int]] = {}
    unsided = {n: meaning for n, meaning in found.items() if meaning.side is None}
    best = min((meaning.rank for meaning in unsided.values()), default=0)
    groups: list[list[int]] = []
    for column in (n for n, meaning in unsided.items() if meaning.rank == best):
        last = groups[-1] if groups else []
        is_rest = column - 1 in last and found[column].is_name_part and found[last[0]].is_name_part
        if is_rest and plain(titles[column]) not in (plain(titles[n]) for n in last):
            last.append(column)
        else:
            groups.append([column])
    for column, meaning in sorted(found.items(), key=lambda item: item[1].rank):
        is_winner = meaning.rank >= len(_TOTALS)
        if meaning.side is not None and not (is_winner and groups[1:]):
            taken = columns.setdefault(roles[meaning.side], [])
            if not taken or (roles is SIDES and found[taken[0]][1:] == (*meaning[1:3], True)):
                taken.append(column)
    if len(groups) == 1 and not columns:  # one header may stand over all the sides
        test = is_like_name if roles is SIDES else is_number
        for column in range(groups[0][-1] + 1, sample.width):
            if "".join(titles[column : column + 1]).strip():
                break
            groups += [[column]] if sample.mostly(column, test) else []
    if not columns.keys() >= set(roles[:2]):
        columns |= dict(zip((role for role in roles if role not in columns), groups, strict=False))
    return columns
