"""The organiser's choices about a file, as they come back from its preview."""

import base64
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from leagues.spreadsheets.decoding import CODE_PAGES, UNICODE
from leagues.spreadsheets.layouts import Layout
from leagues.spreadsheets.places import MAX_COLUMNS, read_lines
from leagues.spreadsheets.sources import NEW, Answer, Source

ENCODINGS = (
    *UNICODE,
    *CODE_PAGES,
    *("koi8-u", "windows-1255", "windows-1256", "windows-1258"),
    *("iso8859-2", "iso8859-5", "iso8859-15", "cp437", "cp850", "cp852"),
    *("gb18030", "big5", "cp932", "cp949"),
)
SEPARATORS = {
    "comma": _("Comma"),
    "semicolon": _("Semicolon"),
    "tab": _("Tab"),
    "bar": _("Vertical bar"),
    "none": _("None: one column"),
}
DATES = {"day-first": _("1 February"), "month-first": _("January 2"), "year-first": _("Year first")}
NO_HEADER = 0
UNCHOSEN = _("Choose…")


class Shown(msgspec.Struct):
    """What the last preview showed, and the choices that were made on those before it."""

    part: tuple[str, str] = ("", "")  # the sheet, and the separator
    header: list[int] | None = None
    columns: list[str] = []  # each one's role
    ticks: dict[int, bool] = {}  # by line
    asked: list[str] = []
    skip_rows: set[int] = set()
    keep_rows: set[int] = set()
    same: dict[str, Answer] = {}
    adds_members: bool = False


def _choice(label: Any, choices: Any, blank: Any = UNCHOSEN) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", blank), *choices])


class ImportForm(forms.Form):
    file = forms.FileField(label=_("A spreadsheet: xlsx, ods, xls or CSV"), required=False)
    # The file comes back with the preview, so that nothing is stored until it is confirmed.
    held = forms.CharField(widget=forms.HiddenInput, required=False)
    encoding = _choice(_("Encoding"), ((name, name) for name in ENCODINGS))
    separator = _choice(_("Between cells"), SEPARATORS.items())
    dates = _choice(_("01/02/2027 is"), DATES.items(), _("As the dates show"))
    sheet = forms.CharField(label=_("Sheet"), required=False, strip=False, widget=forms.Select)
    header = forms.IntegerField(label=_("Header row"), required=False, widget=forms.Select)
    two_rows = forms.BooleanField(label=_("The header has two rows"), required=False)
    round = forms.CharField(label=_("Round, where the file names none"), required=False)
    start = forms.IntegerField(label=_("Rows shown"), required=False, widget=forms.Select)

    def __init__(self, data: Any, files: Any, layout: Layout) -> None:
        super().__init__(data, files)
        self.layout = layout

    def clean(self) -> None:
        upload = self.cleaned_data.get("file")
        try:
            self.content = (
                upload.read() if upload else base64.b64decode(self.cleaned_data.get("held", ""))
            )
        except ValueError:
            self.content = b""
        if not self.content and not self.errors:
            self.add_error("file", _("Choose a file."))

    def source(self) -> Source:
        """A change of sheet or header brings a new proposal for what depends on it."""
        data, shown = self.cleaned_data, self._shown()
        chosen: dict[str, Any] = {
            name: data[name] or None for name in ("encoding", "dates", "sheet", "separator")
        }
        source = Source(self.content, **chosen, round=data["round"], takes_offers=True)
        if self.files or shown is None or shown.part != (data["sheet"], data["separator"]):
            return source
        header = None
        if (line := data["header"]) is not None:
            header = [] if line == NO_HEADER else [line, line + 1][: 1 + data["two_rows"]]
        roles = [self.data.get(f"column-{n}", "") for n in range(len(shown.columns[:MAX_COLUMNS]))]
        is_proposed_anew = not roles or (header != shown.header and roles == shown.columns)
        skip, keep = self._rows(shown)
        return replace(
            source,
            header=header,
            columns={} if is_proposed_anew else self._columns(roles),
            skip_rows=skip,
            keep_rows=keep,
            same=self._answers(shown),
            adds_members=shown.adds_members or "add_members" in self.data,
        )

    def _shown(self) -> Shown | None:
        try:
            return msgspec.json.decode(self.data.get("_choices", ""), type=Shown)
        except msgspec.DecodeError:
            return None

    def _columns(self, roles: Sequence[str]) -> dict[str, list[int]]:
        columns = defaultdict(list)
        for column, role in enumerate(roles):
            columns[role].append(column)
        return {role: columns[role] for role in self.layout.columns}

    def _rows(self, shown: Shown) -> tuple[set[int], set[int]]:
        unticked, ticked = self._lines("leave_out"), self._lines("take")
        for line, was in shown.ticks.items():
            if (f"row-{line}" in self.data) != was:
                (unticked if was else ticked).add(line)
        return (shown.skip_rows - ticked) | unticked, (shown.keep_rows | ticked) - unticked

    def _lines(self, button: str) -> set[int]:
        with suppress(ValueError):
            return set(read_lines(self.data.get(button, "")))
        return set()

    def _answers(self, shown: Shown) -> dict[str, Answer]:
        answers = dict(shown.same)
        for index, name in enumerate(shown.asked):
            answers.pop(name, None)
            typed = self.data.get(f"number-{index}", "").strip(" #№")
            text = typed or self.data.get(f"who-{index}", "")
            if text == NEW or (text.isdecimal() and len(text) < 10):
                answers[name] = NEW if text == NEW else int(text)
        return answers
