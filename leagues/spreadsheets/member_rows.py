"""Which rows of a list of members are people."""

import re
from itertools import pairwise

from django.utils.translation import gettext as _

from leagues.spreadsheets.cells import JOINT, as_number, has_address, is_ditto, is_nothing
from leagues.spreadsheets.layouts import Body, Line, Row
from leagues.spreadsheets.sources import Remark
from leagues.spreadsheets.totals import is_total
from leagues.spreadsheets.unpack import FAILED_FORMULA

_REMARK = re.compile(
    r"(last )?(updated|printed|revised|prepared|compiled|exported|generated|created)\b.*"
    r"|(as (of|at)|n\.b\.|page \d+|signed|signature|secretary|treasurer)(?![\w'-]).*"
    r"|(обновлен[оа]?|составила?|составлен[оа]?|примечание|председатель|секретарь|подпись)\b.*"
    r"|(казначей|главный (судья|секретарь)|по состоянию)\b.*|\*.*|.*(: .*|:|___.*)"
    r"|.*\d{1,2}[-./]\d{1,2}[-./]\d{2,4}.*|(\S+ ){3,}\w{3,}[.!]"
    r"|(\S+ )+(is|are|must|will|should|please|due|необходимо|нужно|просьба|сдать|сдаются)( \S+)+"
)
# A word in small letters that is no part of a surname such as van der Berg or Мамед оглы.
_PLAIN_WORD = re.compile(
    r"(?<!\S)(?!(?:v[ao]n|d[aeiou][lnrs]?|della|l[aeo]s?|te[nr]|[ae]l|bint?i?|ibn|zu|and"
    r"|оглы|кызы|улы|фон|ван|де)\b)[a-zа-я]{2,}(?!\S)"
)
_LIST_NUMBER = re.compile(r"\d{1,5}[.)] ?(?=[^\W\d])")


def name_in(row: Row, with_patronymic: bool = True) -> str:
    roles = ["name", "first_name", *(["patronymic"] if with_patronymic else []), "surname"]
    cells = [cell for role in roles for cell in row.get(role, "").split(JOINT) if cell]
    if len(cells) == 1:
        return cells[0]
    parts = [cell for cell in cells if any(map(str.isalnum, cell))] or cells
    # "Anna Lind" beside "Lind" has her surname already.
    words = [set(part.casefold().split()) for part in parts]
    return " ".join(
        p for p, own in zip(parts, words, strict=True) if not any(own < w for w in words)
    )


def leave_out(body: Body) -> None:
    headings = {top for top, left, bottom, right in body.sheet.merged if right > left + 1}
    names = [name_in(line.row) for line in body.lines]
    are_words = 2 * sum(any(map(str.isalpha, name)) for name in names) >= len(names)
    count, last_number = 0, None
    for line, name in zip(body.lines, names, strict=True):
        number = as_number(line.row["number"])
        if not (line.left_out or has_address(line.row["email"])):
            is_next = number == (last_number or 0) + 1
            if not (name and is_next and number != count):  # numbered in turn, it is a member
                is_spare = is_next or number == count
                line.left_out = _why_not(line, name, is_spare, are_words, line.number in headings)
        count += not line.left_out
        last_number = last_number if number is None else number


def _why_not(line: Line, name: str, is_spare: bool, are_words: bool, is_merged: bool) -> str:
    has_letters, is_numbered = any(map(str.isalpha, name)), not is_nothing(line.row["number"])
    label = name if has_letters else next(iter(line.filled), "")
    if FAILED_FORMULA in line.row.values() and not is_total(label):
        return ""
    if is_total(label):
        return _("this is a row of totals")
    if not name and is_spare:
        return _("it has a number, and no name")
    if name.isdecimal() and are_words and not is_numbered:
        return _("this is a count")
    if is_numbered and not name and any(map(str.isalpha, line.row["number"])):
        return _("this is a heading or a footer")
    texts = (label, *line.row["surname"].split(JOINT))
    is_note = len(line.filled) <= 2 and any(map(is_remark, texts))
    if has_letters and not is_numbered and (is_note or (is_merged and len(name.split()) == 1)):
        return _("this is a heading or a footer")
    return ""


def is_remark(text: str) -> bool:
    return bool(_REMARK.fullmatch(text[:200].casefold()))


def complete(body: Body) -> None:
    for before, line in pairwise(body.lines):
        if is_ditto(line.row["surname"]):
            line.row["surname"] = before.row["surname"]
    _drop_list_numbers(body)
    names = {line.number: name_in(line.row) for line in body.lines if not line.left_out}
    are_whole = 5 * sum(" " in name for name in names.values()) >= 3 * len(names)
    are_capitalised = 5 * sum(name.istitle() for name in names.values()) >= 2 * len(names)
    has_ended, totals = False, _("this is a row of totals")
    for line in body.lines:
        has_ended |= line.left_out == totals
        if line.left_out or not (name := names[line.number]):
            continue
        is_alone = len(line.filled) == 1
        is_only_name = len(line.filled) <= 2 and not (line.row["number"] or line.row["email"])
        if has_address(name):
            text = _("Check this name, which has an e-mail address in it.")
        elif is_only_name and has_ended:
            text = _("Check that this is a member: it stands below a row of totals.")
        elif are_whole and " " not in name and (is_alone or "surname" in body.columns):
            text = _("Check that this is a member's whole name: it is a single word.")
        elif is_alone and are_capitalised and _PLAIN_WORD.search(name):
            text = _("Check that this is a member: it reads like a heading or a note.")
        else:
            continue
        line.doubt = text


def without_list_number(cell: str) -> str:
    number = _LIST_NUMBER.match(cell)
    return cell[number.end() :] if number else cell


def _drop_list_numbers(body: Body) -> None:
    """As in “1. Anna Lind”, where most of the list is written so."""
    role = next(
        (role for role in ("name", "surname", "first_name") if role in body.columns), "name"
    )
    rows = [line.row for line in body.lines if not line.left_out]
    if 2 * sum(bool(_LIST_NUMBER.match(row[role])) for row in rows) > len(rows):
        for row in rows:
            row[role] = without_list_number(row[role])
        body.notes.append(Remark(None, _("Not imported: the numbers in front of the names.")))
