"""Which rows of a list of members are people."""

import re
from itertools import pairwise

from django.utils.translation import gettext as _

from leagues.spreadsheets.cells import JOINT, as_number, has_address, is_ditto, is_nothing
from leagues.spreadsheets.layouts import Body, Line, Row
from leagues.spreadsheets.names import doubt_about_one_name
from leagues.spreadsheets.places import MAX_COLUMNS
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
_GROUP_OF_PEOPLE = re.compile(
    r"\b(members|players|seniors|juniors|veterans|ladies|women|men|guests|reserves|committee"
    r"|section|division|group|team|list|участники|игроки|члены|ветераны|юниоры|женщины|мужчины"
    r"|гости|запасные|секция|дивизион|группа|команда|список|состав)\b"
)
_AMOUNT = re.compile(r"[£$€]? ?(\d{1,9}(?:[ ,]\d{3}){0,2})(?:[.,](\d{1,2}))? ?\D{0,4}")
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


def name_columns(body: Body) -> list[int]:
    roles = ("name", "first_name", "patronymic", "surname")
    return [column for role in roles for column in body.columns.get(role, ())]


def leave_out(body: Body) -> None:
    headings = {top for top, left, bottom, right in body.sheet.merged if right > left + 1}
    names = [name_in(line.row) for line in body.lines]
    are_words = 2 * sum(map(_has_letters, names)) >= len(names)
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
    has_letters, is_numbered = _has_letters(name), not is_nothing(line.row["number"])
    label = name if has_letters else next(iter(line.filled), "")
    if FAILED_FORMULA in line.row.values() and not is_total(label):
        return ""
    if is_total(label):
        return _("this is a row of totals")
    if not name and is_spare:
        return _("it has a number, and no name")
    if name.isdecimal() and are_words and not is_numbered:
        return _("this is a count")
    if is_numbered and not name and _has_letters(line.row["number"]):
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
    _query_odd_rows(body)


def _query_odd_rows(body: Body) -> None:
    """Asks about each row that may be something other than one member."""
    names = {line.number: name_in(line.row) for line in body.lines if not line.left_out}
    are_whole = 5 * sum(" " in name for name in names.values()) >= 3 * len(names)
    are_capitalised = 5 * sum(name.istitle() for name in names.values()) >= 2 * len(names)
    set_apart, sum_line = _set_apart(body), _line_of_sums(body)
    cells, columns = dict(body.sheet.rows), name_columns(body)
    has_ended, totals = False, _("this is a row of totals")
    for line in body.lines:
        has_ended |= line.left_out == totals
        if line.left_out or not (name := names[line.number]):
            continue
        is_alone = len(line.filled) == 1
        is_unknown = not (line.row["number"] or line.row["email"])
        is_only_name = is_unknown and sum(map(_has_letters, line.filled)) <= 2
        is_like_note = are_capitalised and _PLAIN_WORD.search(name)
        is_like_heading = line.number in set_apart or _GROUP_OF_PEOPLE.search(name.casefold())
        several = doubt_about_one_name(cells[line.number], columns)
        if has_address(name):
            line.doubt = _("Check this name, which has an e-mail address in it.")
        elif is_only_name and has_ended:
            line.doubt = _("Check that this is a member: it stands below a row of totals.")
        elif is_only_name and line.number == sum_line:
            line.doubt = _("Check that this is a member: its figure is the sum of those above it.")
        elif are_whole and " " not in name and (is_alone or "surname" in body.columns):
            line.doubt = _("Check that this is a member's whole name: it is a single word.")
        elif several and not line.row["number"]:
            line.doubt = several
        elif (is_only_name and is_like_note) or (is_alone and is_like_heading):
            line.doubt = _("Check that this is a member: it reads like a heading or a note.")


def _set_apart(body: Body) -> set[int]:
    """Returns the lines that are merged across, or follow a gap in a list of fuller rows."""
    merged = {top for top, left, _bottom, right in body.sheet.merged if right > left + 1}
    if 2 * len(merged) > len(body.lines):  # The whole list is laid out that way.
        merged = set()
    if 2 * sum(len(line.filled) > 1 for line in body.lines) <= len(body.lines):
        return merged
    return merged | {b.number for a, b in pairwise(body.lines) if b.number > a.number + 1}


def _line_of_sums(body: Body) -> int | None:
    """Returns the list's last line if one of its figures adds up the column above it."""
    lines = [line for line in body.lines if not line.left_out]
    for column, cell in enumerate(lines[-1].cells[:MAX_COLUMNS] if lines else ()):
        if total := _amount(cell):
            above = (_amount("".join(line.cells[column : column + 1])) for line in lines[:-1])
            if len(amounts := list(filter(None, above))) > 1 and sum(amounts) == total:
                return lines[-1].number
    return None


def _amount(cell: str) -> int | None:
    """Reads a figure such as 300, £7.50 or 1 200 руб., in hundredths."""
    found = _AMOUNT.fullmatch(cell)
    if not found:
        return None
    return 100 * int(re.sub(r"\D", "", found[1])) + int((found[2] or "").ljust(2, "0"))


def _has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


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
