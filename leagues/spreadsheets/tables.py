"""A file's rows by their columns' meaning, and those that are left out."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from leagues.spreadsheets.cells import JOINT, plain, tidy
from leagues.spreadsheets.layouts import Body, Layout, Line
from leagues.spreadsheets.members.columns import MemberLayout
from leagues.spreadsheets.places import LETTERS, MAX_COLUMNS
from leagues.spreadsheets.proposals import Proposal, propose
from leagues.spreadsheets.results.columns import ResultLayout
from leagues.spreadsheets.sources import BadFile, Remark, Source
from leagues.spreadsheets.teams.columns import TeamLayout
from leagues.spreadsheets.unpack import FAILED_FORMULA

MEMBERS, RESULTS = MemberLayout(), ResultLayout()
TEAMS = TeamLayout()
RESULTS_AT_TABLES = ResultLayout(sides=4)
_RULED_LINE = re.compile(r"[-–—_=*~`.+|: ]{3,}")


@dataclass
class Table:
    rows: list[tuple[int, dict[str, str]]] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    proposal: Proposal = field(default_factory=Proposal)
    left_out: dict[int, str] = field(default_factory=dict)  # by line: why


def read_table(source: Source, layout: Layout) -> Table:
    proposal = propose(source, layout)
    body = _body(proposal, layout)
    if len(body.lines) > source.most_rows:
        raise BadFile(
            _("The file has more than %(most)s rows. Split it.") % {"most": source.most_rows}
        )
    layout.leave_out(body)
    body.lines[:0] = [line for line in body.above if line.number in source.keep_rows]
    body.above = [line for line in body.above if line.number not in source.keep_rows]
    for line in body.lines:
        if line.number in source.skip_rows:
            line.left_out = line.left_out or _("you left it out")
        elif line.number in source.keep_rows:
            line.left_out = ""
    layout.complete(body)
    table = Table(notes=[*proposal.notes, *body.notes], proposal=proposal)
    table.left_out = {n.number: n.left_out for n in (*body.above, *body.lines) if n.left_out}
    if proposal.doubts:
        table.problems = [*proposal.doubts]
        return table
    _note_what_is_left_out(table, body)
    for line in body.lines:
        if line.left_out:
            continue
        is_trusted = line.number in source.keep_rows
        if problem := _problem(line, proposal, is_trusted):
            table.problems.append(problem)
            continue
        table.rows.append((line.number, line.row))
        if line.doubt and not is_trusted:
            table.problems.append(Remark(line.number, line.doubt, "keep-rows"))
    return table


def _body(proposal: Proposal, layout: Layout) -> Body:
    sheet, columns = proposal.sheet, proposal.columns
    body, hidden = Body([], [], columns, sheet, proposal.titles), set(sheet.hidden_lines)
    headers = [cells for number, cells in sheet.rows if number in proposal.header]
    repeats = [[plain(cell) for cell in cells[:MAX_COLUMNS]] for cells in headers]
    for number, raw in sheet.rows:
        if number in proposal.header:
            continue
        cells = [tidy(cell) if cell else "" for cell in raw]
        row = dict.fromkeys(layout.columns, "")
        for role, used in columns.items():
            row[role] = JOINT.join(cells[n] for n in used if n < len(cells) and cells[n])
        line = Line(number, cells, row)
        is_above = number < min(proposal.header, default=0)
        if is_above:
            line.left_out = _("this is above the header")
        elif number in hidden:
            line.left_out = _("this row is hidden")
        elif _RULED_LINE.fullmatch("".join(cells)):
            line.left_out = _("this is a ruled line")
        elif not any(row.values()):
            line.left_out = _("its columns are empty")
        elif _repeats_header(line, repeats, proposal, layout):
            line.left_out = _("this repeats the header")
        (body.above if is_above else body.lines).append(line)
    _fill_merged(body, layout)
    return body


def _repeats_header(
    line: Line, headers: list[list[str]], proposal: Proposal, layout: Layout
) -> bool:
    used = ((role, n) for role, own in proposal.columns.items() for n in own if n < len(line.cells))
    cells = ((role, n, plain(line.cells[n])) for role, n in used if line.cells[n])
    return bool(headers) and all(
        cell
        and (cell in layout.columns[role] or any(header[n : n + 1] == [cell] for header in headers))
        for role, n, cell in cells
    )


def _fill_merged(body: Body, layout: Layout) -> None:
    for role in layout.merged_down:
        column = next(iter(body.columns.get(role, ())), None)
        ends = {top: bottom for top, left, bottom, _right in body.sheet.merged if left == column}
        value, end = "", 0
        for line in body.lines:
            if line.number <= end:
                line.row[role] = line.row[role] or value
            elif line.number in ends:
                value, end = line.row[role], ends[line.number]


def _note_what_is_left_out(table: Table, body: Body) -> None:
    proposal = table.proposal
    used = {column for role in proposal.columns.values() for column in role}
    filled = {n for line in body.lines for n, cell in enumerate(line.cells[:MAX_COLUMNS]) if cell}
    filled.update(n for n, title in enumerate(proposal.titles) if title)
    if ignored := [proposal.title_of(column) for column in sorted(filled - used)[:20]]:
        text = _("Not imported: the columns %(titles)s.") % {"titles": ", ".join(ignored)}
        table.notes.append(Remark(None, text))
    for line in (*body.above, *body.lines):
        if line.left_out:
            words = {"why": line.left_out, "cells": ", ".join(line.filled)[:60]}
            text = _("Not imported: %(why)s (“%(cells)s”).") % words
            table.notes.append(Remark(line.number, text, kind=line.left_out))


def _problem(line: Line, proposal: Proposal, is_trusted: bool) -> Remark | None:
    used = [column for role in proposal.columns.values() for column in role]
    width = max(len(proposal.titles), 1 + max(used, default=0))
    if proposal.encoding and proposal.titles[1:] and any(line.cells[width:]) and not is_trusted:
        text = _("It has more cells than the header, so one of them may have been split in two.")
        return Remark(line.number, text, "keep-rows")
    for column in used:
        if line.cells[column : column + 1] == [FAILED_FORMULA]:
            text = _("The formula under “%(title)s” has no value. Correct the cell %(cell)s.")
            words = {"title": proposal.title_of(column), "cell": f"{LETTERS[column]}{line.number}"}
            return Remark(line.number, text % words, kind=text)
    return None
