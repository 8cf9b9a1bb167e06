"""A script that turns a workbook on its input into JSON on its output.

It runs in a process of its own, because a tiny workbook with one far-off cell makes the reader
ask for gigabytes. Here that ends only this process.
"""

import contextlib
import io
import json
import resource
import sys

from python_calamine import CalamineError, CalamineWorkbook

MEMORY_BYTES = 512 * 1024 * 1024
MAX_SHEETS = 50
MAX_COLUMNS = 100
UNREADABLE = 3


def main(max_rows: int) -> None:
    with contextlib.suppress(ValueError):  # macOS has no such limit; there the timeout ends it
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for name in workbook.sheet_names[:MAX_SHEETS]:
            sheet = workbook.get_sheet_by_name(name)
            first = sheet.start[0] + 1 if sheet.start else 1
            rows = [
                (line, [_text(cell) for cell in row[:MAX_COLUMNS]])
                for line, row in enumerate(sheet.to_python(), start=first)
                if any(cell != "" for cell in row)
            ]
            sheets[name] = rows[: max_rows + 1]
    except CalamineError:
        sys.exit(UNREADABLE)
    json.dump(sheets, sys.stdout)


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)[:1000]


if __name__ == "__main__":
    main(int(sys.argv[1]))
