"""CSV, in any of the encodings and with any of the separators that spreadsheets use."""

import codecs
import csv
import io
import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from leagues.spreadsheets.sources import (
    ENCODINGS,
    MAX_ROWS,
    ROWS_ABOVE_HEADER,
    BadFile,
    Grid,
    Remark,
)
from leagues.spreadsheets.unpack import FAILED_FORMULA

_CANDIDATES = [codecs.lookup(name).name for name in (*ENCODINGS, "utf-16-le", "utf-16-be")]
_BINARY, _LINE = re.compile(r"[\x00-\x08]"), re.compile(r"[\r\n]")
# No name is spelt like Mьller or Îðëîâ.
_GARBLED = re.compile(r"[A-Za-z][Ѐ-џ]|[Ѐ-џ][A-Za-z]|[À-ÿ]{3}|Ã[¡-¿]|Р[°-»ѕЅ]")
# Russian in KOI8-R or in DOS's code page, when it is read as Windows has it.
_OLD_RUSSIAN = re.compile(r"\b[а-я][А-Я]{2}|[ЎўЈҐ¡-ª¬-¯]{2}")
# A quoted cell, and spaces after it, which strict reading would refuse.
_QUOTED = re.compile(r'(?:^|(?<=[,;\t\r\n])) ?("(?:[^"]++|"")*+") *')
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[\r\n]', re.IGNORECASE)
# What spreadsheets write for a formula that failed, in English and in Russian.
_FAILURE = re.compile(r"#N/A|#Н/Д|#[A-ZА-Я]+(?:/0)?[!?]|(?:Err|Ошибка):[0-9]{3}")
# An export puts an apostrophe before such text, or it would be read as a formula or its failure.
GUARDED = re.compile(rf"'*+(?:[=+\-@]|(?:{_FAILURE.pattern})\Z)")


class Text(NamedTuple):
    text: str
    encoding: str
    remark: Remark | None = None  # a doubt, if it has a choice


def encoding_name(name: str) -> str:
    """Raises LookupError for one that is not an encoding of text."""
    b"a".decode(name, "ignore")
    return re.sub(r"^cp(?=125)", "windows-", codecs.lookup(name).name)


def decode(content: bytes, chosen: str | None) -> Text:
    from charset_normalizer import from_bytes  # noqa: PLC0415 (it would cost every process memory)

    # Every reading that is possible, however odd: a list of names is not prose.
    readings = from_bytes(
        content,
        cp_isolation=_CANDIDATES,
        steps=1,
        chunk_size=len(content),
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    texts = [Text(str(reading), encoding_name(reading.encoding)) for reading in readings]
    marked = [text for text, reading in zip(texts, readings, strict=True) if reading.bom]
    found = next(iter(marked), None) or (_as_chosen(content, chosen) if chosen else _best(texts))
    if _BINARY.search(found.text[:4096]):
        message = _("This is not a spreadsheet. Save it as xlsx, ods or CSV.")
        raise BadFile(message, "encoding" if chosen else None)
    if chosen and encoding_name(chosen) != found.encoding:
        message = _("The file is marked as %(encoding)s, so it is read as that.")
        found = found._replace(remark=Remark(None, message % {"encoding": found.encoding}))
    return found._replace(text=found.text.lstrip("\ufeff").rstrip("\x1a"))


def _as_chosen(content: bytes, encoding: str) -> Text:
    try:
        (text := content.decode(encoding)).encode()  # a lone surrogate could not be shown
        return Text(text, encoding_name(encoding))
    except (UnicodeError, LookupError) as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = _("This is not text in %(encoding)s.") % {"encoding": encoding}
        raise BadFile([Remark(line, message, "encoding")]) from None


def _best(readings: list[Text]) -> Text:
    """The library's own order goes by language, which misjudges a few names among others."""
    lists = [r for r in readings if not _BINARY.search(r.text[:4096])]
    for reading in lists:
        if reading.encoding == "utf-8" or (
            "utf" in reading.encoding and _LINE.search(reading.text)
        ):
            return reading
    if not (pages := [reading for reading in lists if "utf" not in reading.encoding]):
        raise BadFile(_("This is not a spreadsheet, or its encoding is unusual."), "encoding")
    faults = {reading: len(_GARBLED.findall(reading.text)) for reading in pages}
    best, *others = sorted(pages, key=faults.__getitem__)
    lines = best.text.split("\n")
    spelt = [(n, line) for n, line in enumerate(lines, start=1) if not line.isascii()]
    if 2 * len(old := [pair for pair in spelt if _OLD_RUSSIAN.search(pair[1])]) > len(spelt):
        message = _("“%(text)s” looks garbled. If it is Russian, try the encoding koi8-r or cp866.")
        text = message % {"text": old[0][1].strip()[:80]}
        return best._replace(remark=Remark(old[0][0], text, "encoding"))
    if others and faults[others[0]] <= 3 * faults[best]:
        pairs = enumerate(zip(lines, others[0].text.split("\n"), strict=True), start=1)
        line, (one, other) = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
        message = _("The encoding is unclear: this is %(one)s or %(other)s.")
        words = {
            "one": f"“{one.strip()[:80]}” ({best.encoding})",
            "other": f"“{other.strip()[:80]}” ({others[0].encoding})",
        }
        return best._replace(remark=Remark(line, message % words, "encoding"))
    if odd := [n for n, line in enumerate(lines, start=1) if _GARBLED.search(line)]:
        message = _("Check the spelling, which looks garbled in %(encoding)s.") % best._asdict()
        return best._replace(remark=Remark(odd[0], message, also=tuple(odd[1:])))
    return best


def declared_separator(text: str) -> str | None:
    declared = _DECLARED.match(text)
    return declared[1] if declared else None


def first_rows(text: str, separator: str, count: int) -> Grid:
    """As far as they can be read, and with the spaces that follow a separator."""
    return list(islice(_rows(text[:200_000], separator, strict=False), count))


def all_rows(text: str, separator: str) -> Grid:
    rows = _rows(_QUOTED.sub(r"\1", text), separator, strict=True)
    start = bool(_DECLARED.match(text))
    return list(islice(rows, start, start + MAX_ROWS + ROWS_ABOVE_HEADER + 2))


def _rows(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    lines, line = io.StringIO(text, newline=""), 1
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=strict, strict=strict)
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, list(map(_meaning, cells))
            line = reader.line_num + 1
    except csv.Error:
        if strict:
            message = _("A quotation mark is out of place, or a cell is far too long.")
            raise BadFile([Remark(line, message)]) from None


def _meaning(cell: str) -> str:
    if _FAILURE.fullmatch(cell):
        return FAILED_FORMULA
    return cell[1:] if cell.startswith("'") and GUARDED.match(cell) else cell
