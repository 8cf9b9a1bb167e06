"""CSV, in any of the encodings and with any of the separators that spreadsheets use."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from django.utils.translation import gettext as _

from leagues.spreadsheets.sources import MAX_ROWS, ROWS_ABOVE_HEADER, BadFile, Grid, Remark
from leagues.spreadsheets.unpack import FAILED_FORMULA

# The first is in no file. It wins when there is one column, whose names may hold commas.
SEPARATORS = "\x1f,;\t|"
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WORD = re.compile(rb"[A-Za-z\xc0-\xff\xa8\xb8]+")
# A quoted cell, and spaces after it, which strict reading would refuse.
_QUOTED = re.compile(r'(?:^|(?<=[,;\t\r\n])) ?("(?:[^"]++|"")*+") *')
# What spreadsheets write for a formula that failed, in English and in Russian.
_FAILURE = re.compile(r"#N/A|#Н/Д|#[A-ZА-Я]+(?:/0)?[!?]|(?:Err|Ошибка):[0-9]{3}")
# An export puts an apostrophe before such text, or it would be read as a formula or its failure.
GUARDED = re.compile(rf"'*+(?:[=+\-@]|(?:{_FAILURE.pattern})\Z)")


def read_text(content: bytes, encoding: str | None, header_score: Callable[[Grid], int]) -> Grid:
    """The separator is the one that gives the best header."""
    text = _decode(content, encoding).lstrip("\ufeff").rstrip("\x1a")
    if re.search(r"[\x00-\x08]", text[:4096]):
        raise BadFile(_("This is not a spreadsheet. Save it as xlsx, ods or CSV."))
    declared = re.match(r'"?sep=([^\r\n"])"?[\r\n]', text, re.IGNORECASE)

    def score(separator: str) -> int:
        return header_score(list(islice(_rows(text, separator, strict=False), ROWS_ABOVE_HEADER)))

    separator = declared[1] if declared else max(SEPARATORS, key=score)
    rows = islice(_rows(text, separator, strict=True), bool(declared), None)
    return list(islice(rows, MAX_ROWS + ROWS_ABOVE_HEADER + 1))


def _rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    lines = io.StringIO(_QUOTED.sub(r"\1", text) if strict else text[:200_000], newline="")
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict), 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, list(map(_meaning, cells))
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            raise BadFile(
                [Remark(line, _("A quotation mark is out of place, or a cell is far too long."))]
            ) from None


def _meaning(cell: str) -> str:
    if _FAILURE.fullmatch(cell):
        return FAILED_FORMULA
    return cell[1:] if cell.startswith("'") and GUARDED.match(cell) else cell


def _decode(content: bytes, encoding: str | None) -> str:
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    encoding = marked or encoding or _detect(content)
    try:
        return content.decode(encoding)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadFile(
            [Remark(line, _("This is not text in %(encoding)s.") % {"encoding": encoding})],
            "encoding",
        ) from None


def _detect(content: bytes) -> str:
    if b"\0" in content[:1000]:
        even, odd = content[:1000:2].count(0), content[1:1000:2].count(0)
        if min(even, odd) * 10 > max(even, odd) or max(even, odd) < 3 or len(content) % 2:
            return "latin-1"  # no text at all, as the caller will see
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        content.decode()
    except UnicodeDecodeError:
        return _windows_encoding(content)
    return "utf-8"


def _windows_encoding(content: bytes) -> str:
    """A Russian word is almost all high bytes, and a Western one has only a few."""
    votes: dict[str, int] = {}
    lines = content.splitlines()
    for number, line in enumerate(lines):
        if not line.isascii() and line.decode(errors="ignore").encode() == line:
            votes.setdefault("utf-8", number)  # or a file pasted together from two
        for word in () if line.isascii() else _WORD.findall(line):
            high = sum(byte > 127 for byte in word)
            if high >= 3 and high > 0.6 * len(word):
                votes.setdefault("windows-1251", number)
            elif 0 < high <= len(word) / 2:
                votes.setdefault("windows-1252", number)
    if len(votes) == 1 and "utf-8" not in votes:
        return next(iter(votes))
    doubtful = max(votes.values(), default=0)
    for number, line in enumerate(lines[doubtful:], start=doubtful + 1):
        russian, western = (line.decode(name, "replace")[:80] for name in ("cp1251", "cp1252"))
        if russian != western:
            text = _(
                "The encoding is unclear: this is “%(russian)s” in windows-1251, "
                "and “%(western)s” in windows-1252."
            )
            raise BadFile(
                [Remark(number, text % {"russian": russian, "western": western})], "encoding"
            )
    return "windows-1252"
