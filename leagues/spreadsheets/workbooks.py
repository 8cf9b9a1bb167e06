"""xlsx, ods and xls."""

import io
import json
import subprocess
import sys
import zipfile

from django.utils.translation import gettext as _

from leagues.spreadsheets import unpack
from leagues.spreadsheets.sources import MAX_ROWS, ROWS_ABOVE_HEADER, BadFile, Sheet

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED_BYTES = 64 * 1024 * 1024
SECONDS = 20


def read_workbook(content: bytes) -> list[Sheet]:
    unreadable = BadFile(
        _("This is not a spreadsheet, or it is damaged, far too large or has a password.")
    )
    too_large = BadFile(_("This workbook unpacks to too much. Copy the list into a new one."))
    command = [sys.executable, "-P", unpack.__file__, str(MAX_ROWS + ROWS_ABOVE_HEADER + 1)]
    try:
        if content.startswith(b"PK"):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
                raise too_large
        done = subprocess.run(command, input=content, capture_output=True, timeout=SECONDS)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise unreadable from None
    except subprocess.TimeoutExpired:
        raise too_large from None
    if done.returncode:
        raise unreadable if done.returncode == unpack.UNREADABLE else too_large
    return [Sheet(**sheet) for sheet in json.loads(done.stdout)]
