"""A script that turns a workbook on its input into JSON on its output.

It runs in a process of its own, because a tiny workbook with one far-off cell makes the reader
ask for gigabytes. Here that ends only this process.
"""

import contextlib
import io
import json
import re
import resource
import sys
import zipfile
import zlib

MEMORY_BYTES = 512 * 1024 * 1024
MAX_SHEETS = 50
MAX_COLUMNS = 100
UNREADABLE = 3
FAILED_FORMULA = "#N/A\u2063"  # the invisible mark tells it from the same text, typed

_XLSX_CELL = re.compile(rb"<c( [^>]*+)(?<!/)>(.*?)</c>", re.DOTALL)
_XLSX_TYPE = re.compile(rb' t="(\w+)"')
_ODS_ERROR = re.compile(rb'(?: office:string-value="")? calcext:value-type="error"')
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


def main(max_rows: int) -> None:
    # Here, since the service imports this file too, for its constants.
    from python_calamine import CalamineError, CalamineWorkbook  # noqa: PLC0415

    with contextlib.suppress(ValueError):  # macOS has no such limit; there the timeout ends it
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(_with_failures_shown(sys.stdin.buffer.read()))
        for name in workbook.sheet_names[:MAX_SHEETS]:
            sheet = workbook.get_sheet_by_name(name)
            first = sheet.start[0] + 1 if sheet.start else 1
            rows = [
                (line, [_text(cell) for cell in row[:MAX_COLUMNS]])
                for line, row in enumerate(sheet.to_python(), start=first)
                if any(cell != "" for cell in row)
            ]
            sheets[name] = rows[: max_rows + 1]
    except (CalamineError, *_DAMAGE):
        sys.exit(UNREADABLE)
    json.dump(sheets, sys.stdout)


def _with_failures_shown(content: bytes) -> io.BytesIO:
    """The reader gives an empty cell for a formula with no value, so a row could go unnoticed."""
    if not content.startswith(b"PK"):
        return io.BytesIO(content)
    original, shown = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(shown, "w") as copy:
        for name in set(original.namelist()):
            part = original.read(name)
            if name == "content.xml":
                part = _ODS_ERROR.sub(b' office:string-value="%b"' % FAILED_FORMULA.encode(), part)
            elif name.startswith("xl/worksheets/") and re.search(rb'<f[ >]| t="e"', part):
                part = _XLSX_CELL.sub(_show_xlsx_failure, part)
            copy.writestr(name, part)
    shown.seek(0)
    return shown


def _show_xlsx_failure(cell: re.Match[bytes]) -> bytes:
    attributes, inside = cell.groups()
    types = _XLSX_TYPE.findall(attributes)
    is_uncalculated = inside.startswith(b"<f") and not re.search(rb"<v>[^<]", inside)
    if types == [b"e"] or (is_uncalculated and types != [b"str"]):  # text may rightly be empty
        untyped = _XLSX_TYPE.sub(b"", attributes)
        return b'<c%b t="str"><v>%b</v></c>' % (untyped, FAILED_FORMULA.encode())
    return cell[0]


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)[:1000]


if __name__ == "__main__":
    main(int(sys.argv[1]))
