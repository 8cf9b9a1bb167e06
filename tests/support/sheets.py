"""Keeping score sheets through the API."""

from tests.support.people import at


def new_sheet(writer, *seats, **fields):
    return writer.create(*seats, kind="sheet", **fields)


def add_deals(writer, match, *all_pips):
    for pips in all_pips:
        body = {"number": len(match["deals"]) + 1, "pips": pips}
        match = writer.expect(201, "POST", at(match, "deals"), body)
    return match


def amend(writer, match, *parts, **body):
    return writer.expect(200, "PUT", at(match, *parts), {"version": match["version"], **body})


def record(writer, seats, totals, stopped=None, **fields):
    return amend(
        writer, new_sheet(writer, *seats, **fields), "result", totals=totals, stopped=stopped
    )


def column(match, field):
    return [seat[field] for seat in match["seats"]]
