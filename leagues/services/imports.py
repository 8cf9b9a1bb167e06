"""What the importers share: every row is checked before any is written."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from conventions.refusals import Refusal
from leagues.spreadsheets.cells import AmbiguousDate
from leagues.spreadsheets.sources import BadFile, Remark
from leagues.spreadsheets.tables import Table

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
    choice: str | None = None

    @property
    def summary(self) -> str:
        counts = Counter({"new": 0, "changed": 0, "unchanged": 0})
        counts.update(row.action for row in self.rows)
        return _("New: %(new)s. Changed: %(changed)s. Unchanged: %(unchanged)s.") % counts

    @property
    def changes(self) -> int:
        return sum(row.action != "unchanged" for row in self.rows)

    @contextmanager
    def checking(self, line: int) -> Iterator[None]:
        try:
            yield
        except (ValueError, Refusal) as error:
            self.table.problems.append(Remark(line, str(error)))
            self.choice = "dates" if isinstance(error, AmbiguousDate) else self.choice

    def require_sound(self) -> None:
        self.rows.sort()
        if self.table.problems:
            raise BadFile(sorted(self.table.problems), self.choice)
