"""Which column of a list of members is which."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from leagues.spreadsheets.cells import Sample, has_address, is_like_name, is_number, plain, words_of
from leagues.spreadsheets.layouts import Layout, headed_twice
from leagues.spreadsheets.members import rows as member_rows
from leagues.spreadsheets.sources import Columns

NAME_PARTS = ("first_name", "patronymic", "surname")

# What a header means once the words of _ABOUT_WHOM are taken out, the most telling first.
_MEANINGS = {
    "whole": "fullname фио полноеимя фи фамилияио фамилияинициалы",
    "name": "name names",
    "first_name": "имя firstname firstnames givenname givennames forename forenames christianname "
    "namefirst имяотчество инициалы ио initials first",
    "patronymic": "отчество patronymic middlename namemiddle",
    "surname": "surname lastname фамилия familyname secondname namelast last",
    "number": "number номер no # num nr id",
    "email": "email emailaddress mail почта элпочта электроннаяпочта адресэлектроннойпочты "
    "адресэлпочты электронныйадрес эладрес emailадрес емейл емайл имейл",
}
_PEOPLE = re.compile(
    r"(member|player|participant|competitor|entrant|attendee)s?|person|people"
    r"|(участник|игрок|спортсмен|член)(а|и|ы|ов)?"
)
_ABOUT_WHOM = re.compile(
    rf"{_PEOPLE.pattern}|s|of|the|your|and|membership|card|ваше?|ваша|билета|членского|полностью"
)
_BOTH_NAMES = re.compile(
    r"(first|given|fore)?(name)?(last|family|sur)name|(last|family|sur)(name)?"
    r"(first|given|fore)?name|имя(отчество)?и?фамилия|фамилияи?имяи?(отчество)?"
)
_NO_NAME = re.compile(
    r"city|town|club|team|country|address|role|status|notes?|gender|sex|paid|level|group|nick"
    r"|город|клуб|команда|страна|адрес|статус|пол|разряд|группа|примечание"
)


_MARK = re.compile(r"\w|paid|unpaid|yes|да|оплачено|оплатила?|муж|жен", re.IGNORECASE)


class MemberLayout(Layout):
    columns = {
        "name": ["fullname", "фио", "name", "member", "player", "участник", "игрок"],
        "first_name": ["имя", "firstname"],
        "patronymic": [],
        "surname": ["surname", "lastname", "фамилия"],
        "number": [
            "number",
            "номер",
            "membernumber",
            "member#",
            "memberno",
            "номеручастника",
            "no",
            "#",
        ],
        "email": ["email", "emailaddress", "mail", "почта", "элпочта", "электроннаяпочта"],
    }
    labels = {
        "name": gettext_lazy("whole name"),
        "first_name": gettext_lazy("first name"),
        "patronymic": gettext_lazy("patronymic, or middle name"),
        "surname": gettext_lazy("surname"),
        "number": gettext_lazy("member's number"),
        "email": gettext_lazy("e-mail"),
    }
    required = ["name"]
    joined = ("name", *NAME_PARTS)
    merged_down = ["surname"]
    sheet_titles = re.compile(rf"\b({_PEOPLE.pattern}|membership|roster|состав)\b")
    leave_out = staticmethod(member_rows.leave_out)
    complete = staticmethod(member_rows.complete)

    def knows(self, title: str) -> bool:
        return self.meaning(title) is not None

    def recognise(self, titles: Sequence[str], sample: Sample) -> Columns:
        tests = {"number": is_number, "email": has_address}
        best: dict[str, int] = {}
        meant = [(found, n) for n, title in enumerate(titles) if (found := self.meaning(title))]
        for (role, _rank), column in sorted(meant):
            is_sure = role not in tests or self.is_plain(titles[column])
            cells = [] if is_sure or role == "email" else sample.cells(column)
            if is_sure or (sample.allows(column, tests[role]) and len(set(cells)) == len(cells)):
                best.setdefault(role, column)
        bare = [r for r in NAME_PARTS if r in best and plain(titles[best[r]]) in ("first", "last")]
        if len(bare) == 1:  # "Last" alone may be when they last paid
            del best[bare[0]]
        columns = _name_columns(best, sample)
        columns |= {role: [best[role]] for role in tests if role in best}
        if "name" in columns:
            _add_unheaded(columns, titles, sample)
        return columns

    def guess(self, sample: Sample) -> Columns:
        columns: dict[str, list[int]] = {}
        for column in range(sample.width):
            for role, test in ("email", has_address), ("number", is_number), ("name", _is_listed):
                if role not in columns and sample.mostly(column, test):
                    columns[role] = [column]
        if "name" in columns:
            _add_unheaded(columns, [], sample)
        return columns

    def lacks(self, columns: Columns) -> list[str]:
        return [] if columns.keys() & {"name", "first_name", "surname"} else ["name"]

    def doubt(self, titles: Sequence[str], columns: Columns, sample: Sample) -> str | None:
        headers = [plain(title) for title in titles]
        for used in (column for role in columns.values() for column in role):
            if used < len(headers) and headers[used] and headers.count(headers[used]) > 1:
                return headed_twice(titles[used])
        name, *others = columns.get("name", [len(titles)])
        if others or name >= len(titles) or not sample.mostly(name, _is_one_word):
            return None
        meaning = self.meaning(titles[name])
        if headers[name] == "имя" or not meaning or meaning[0] not in NAME_PARTS:
            return None
        for beside in {name - 1, name + 1}.intersection(range(len(titles))):
            if not _NO_NAME.search(headers[beside]) and sample.mostly(beside, is_like_name):
                message = _("“%(title)s” is only part of a name. Is the rest under “%(other)s”?")
                return message % {"title": titles[name], "other": titles[beside]}
        return None

    def rivals(self, role: str) -> Sequence[str]:
        return NAME_PARTS if role == "name" else ["name"] if role in NAME_PARTS else []

    def meaning(self, title: str) -> tuple[str, int] | None:
        """Returns what a header means, and a rank, which is lowest for the most telling."""
        words = words_of(title)
        core = "".join(word for word in words if not _ABOUT_WHOM.fullmatch(word))
        sure = self.columns["number"] + self.columns["email"]
        for role, known in _MEANINGS.items():
            if plain(title) in sure and plain(title) in self.columns.get(role, ()):
                return role, sure.index(plain(title)) - len(sure)
            if core in known.split():
                return role, 2 * known.split().index(core) + (core != plain(title))
        if _BOTH_NAMES.fullmatch(core):
            return "whole", 50
        if core in ("", "клуба") and any(map(_PEOPLE.fullmatch, words)):
            return "person", not self.is_plain(title)
        return None


def name_role(title: str) -> str | None:
    """Returns "name", or the part of a name that a header stands for, or None if it is neither."""
    role, _rank = MemberLayout().meaning(title) or ("", 0)
    return role if role in NAME_PARTS else "name" if role in ("whole", "name", "person") else None


def _name_columns(best: dict[str, int], sample: Sample) -> dict[str, list[int]]:
    if "whole" in best:
        return {"name": [best["whole"]]}
    parts = {role: [best[role]] for role in NAME_PARTS if role in best}
    general = best.get("name", best.get("person"))
    if general is None or parts.keys() >= {"first_name", "surname"}:
        is_lone = len(parts) == 1 and "patronymic" not in parts
        return {"name": parts.popitem()[1]} if is_lone else parts
    if "surname" in parts:
        return parts | {"first_name": [general]}
    if "first_name" in parts and not sample.mostly(general, lambda cell: " " in cell):
        if "name" in best and sample.mostly(general, _is_one_word):
            return parts | {"surname": [general]}
        return {"name": parts["first_name"]}
    return {"name": [general]}


def _add_unheaded(columns: dict[str, list[int]], titles: Sequence[str], sample: Sample) -> None:
    """One header, merged or not, may stand over all the parts of a name."""
    name = columns["name"]
    unheaded = [n for n in range(sample.width) if not "".join(titles[n : n + 1]).strip()]
    while len(name) < 3 and (after := name[-1] + 1) in unheaded:
        if not (sample.mostly(name[-1], _is_one_word) and sample.mostly(after, is_like_name)):
            break
        if sample.mostly(after, _MARK.fullmatch):
            break
        name.append(after)
    for column in unheaded:
        if sample.mostly(column, has_address):
            columns.setdefault("email", [column])


def _is_listed(cell: str) -> bool:
    return is_like_name(member_rows.without_list_number(cell))


def _is_one_word(cell: str) -> bool:
    return is_like_name(cell) and " " not in cell
