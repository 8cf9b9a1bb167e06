"""Downloading a spreadsheet."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from leagues.spreadsheets.writing import Rows, as_csv, as_xlsx

KINDS = {
    "csv": (as_csv, "text/csv; charset=utf-8"),
    "xlsx": (as_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


def download(name: str, kind: str, rows: Rows) -> HttpResponse:
    if kind not in KINDS:
        raise Http404
    write, content_type = KINDS[kind]
    disposition = content_disposition_header(True, f"{slugify(name, allow_unicode=True)}.{kind}")
    return HttpResponse(
        write(rows), content_type=content_type, headers={"Content-Disposition": disposition}
    )
