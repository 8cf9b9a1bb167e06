"""What the importers share: every row is checked before any is written."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from conventions.refusals import Refusal
from conventions.snapshots import snapshot
from leagues.spreadsheets.layouts import Layout
from leagues.spreadsheets.offers import Question, Unanswered
from leagues.spreadsheets.sources import BadFile, BadRow, Remark, Source, each_once
from leagues.spreadsheets.tables import Table, read_table
from notices.services.gathering import one_step
from players.models import Account

Action = Literal["new", "changed", "unchanged"]


class Planned(NamedTuple):
    line: int
    action: Action
    text: str

    @property
    def verb(self) -> str:
        return {"new": _("new"), "changed": _("changed"), "unchanged": _("unchanged")}[self.action]


@dataclass
class Plan:
    """What an import does, or would do."""

    table: Table
    rows: list[Planned] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def summary(self) -> str:
        counts = Counter(row.action for row in self.rows)
        return _("New: %(new)s. Changed: %(changed)s. Unchanged: %(unchanged)s.") % counts

    @property
    def changes(self) -> int:
        return sum(row.action != "unchanged" for row in self.rows)

    @contextmanager
    def checking(self, line: int) -> Iterator[None]:
        try:
            yield
        except Unanswered:
            pass  # it is reported once for the name, and not for each of its rows
        except BadRow as error:
            remark = Remark(line, str(error), error.choice, error.kind, answers=error.answers)
            self.table.problems.append(remark)
        except (ValueError, Refusal) as error:
            self.table.problems.append(Remark(line, str(error)))

    def trust(self, lines: Collection[int]) -> None:
        """Drops the questions about rows that name only what the club has already."""
        self.table.problems = [
            problem
            for problem in self.table.problems
            if not (problem.choice == "keep-rows" and problem.line in lines)
        ]

    def note(self, line: int | None, text: str, kind: str = "") -> None:
        self.table.notes.append(Remark(line, text, kind=kind))

    def require_sound(self) -> None:
        self.rows.sort()
        self.table.notes = each_once(self.table.notes)
        if self.table.problems:
            raise BadFile(self.table.problems)


class Importer:
    """Checks every row with no lock, and then takes the lock only for as long as it writes."""

    layout: Layout

    def __init__(self, account: Account, source: Source) -> None:
        self.account, self.source = account, source
        self._table = read_table(source, self.layout)
        self.plan = Plan(self._table)

    def run(self, dry_run: bool) -> Plan:
        plan = self.check(to_save=not dry_run)
        return plan if dry_run else self.save()

    def check(self, to_save: bool) -> Plan:
        self.plan = Plan(
            replace(self._table, notes=[*self._table.notes], problems=[*self._table.problems])
        )
        if self._table.proposal.doubts:
            self.plan.require_sound()
        with snapshot():
            self.read_rows()
            self.plan.require_sound()
            self._checked_against = self.basis()
            if to_save:
                self.prepare()
        return self.plan

    @transaction.atomic
    def save(self) -> Plan:
        """Gives the plan that it carried out, which is a new one if things had changed."""
        self.lock()
        if self.basis() != self._checked_against:
            self.check(to_save=True)
        if self.plan.changes:
            with one_step():
                self.write()
        return self.plan

    def read_rows(self) -> None:
        """Fills in `plan`."""
        raise NotImplementedError

    def basis(self) -> object:
        """While this stays the same, the plan holds."""
        raise NotImplementedError

    def prepare(self) -> None:
        """Whatever part of writing can be done before the lock."""

    def lock(self) -> None:
        raise NotImplementedError

    def write(self) -> None:
        raise NotImplementedError
