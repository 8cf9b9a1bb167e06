"""The form that every screen of the admin builds on."""

import secrets
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.forms.errors import refusals_as_errors, use_plain_words
from conventions.forms.memory import Memory, Value, fingerprint, in_words, plain
from conventions.refusals import Invalid, Refusal

KEY, SHOWN = "_key", "_shown"


class Done(NamedTuple):
    url: str
    lines: Sequence[str]  # what changed


class DeskForm(forms.Form):
    """It remembers what it showed, so that a stale page never undoes a colleague's work.

    One that `edits` saves only the fields that its user changed. Any other is an action, which is
    done only in the `state` that it was offered for. `account` is who is asking, `subject` what
    the page is about, and `which` the rest of its address.
    """

    data: QueryDict
    template = "admin/page.html"
    title: Any = ""
    intro: Any = ""
    button: Any = _("Save")
    edits = False
    keeps_draft = False  # The browser keeps what is ticked and typed until it is sent.
    ways_on: Sequence[tuple[str, Any]] = ()  # links past the refusal from `require_possible`
    # The field for each `attr` that a service calls by another name.
    error_fields: dict[str, str] = {}
    out_of_date: Any = _(
        "Somebody changed this meanwhile, so nothing was done. "
        "Check how it stands now, and press again if you still mean it."
    )
    nothing_new: Any = _("Nothing was saved, because this is how it stands already.")
    too_late: Any = _("Part of what you changed can no longer be changed, so nothing was saved.")

    def __init__(
        self, data: Any, account: Any, subject: Any = None, prefix: str | None = None, **which: Any
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.account, self.subject = account, subject
        vars(self).update(which)
        self.key = self.data.get(KEY) or secrets.token_urlsafe(16)
        self.obstacle = ""
        self.prepare()
        try:
            self.require_possible()
        except Refusal as refusal:
            self.obstacle = refusal.detail
        use_plain_words(self)
        self.changes = [] if self.obstacle else self.consequences()
        current = {
            name: plain(field, self.get_initial_for_field(field, name))
            for name, field in self.fields.items()
            if not field.disabled
        }
        self.now = Memory(current, fingerprint(self.state()), self.about())
        sent = self.data.get(self.add_prefix(SHOWN))
        self.then = self.now if sent is None else Memory.unseal(sent)
        self.touched = self._find_touched() if self.is_bound else {}

    @classmethod
    def lock(cls, subject: Any, data: QueryDict) -> None:
        """Keeps what the form reads from changing before it saves."""

    @classmethod
    def stamp(cls, subject: Any) -> object:
        """For a slow form: something cheap that changes with all that the form reads.

        The form is then checked before the lock is taken, and again only if this has changed.
        """

    def work_ahead(self) -> None:
        """For a valid form with a `stamp`: whatever part of saving can be done with no lock."""

    def prepare(self) -> None:
        """Adds the fields, and their initial values, that depend on the subject."""

    def require_possible(self) -> None:
        """A refusal from here is shown in place of the form."""

    def consequences(self) -> list[str]:
        """What the step changes besides its own row."""
        return []

    def state(self) -> object:
        return self.changes

    def about(self) -> str:
        return ""

    def save(self) -> None:
        raise NotImplementedError

    def report(self) -> list[str]:
        """What saving changed."""
        raise NotImplementedError

    def next_url(self) -> str:
        raise NotImplementedError

    @property
    def is_stale(self) -> bool:
        return self.then.state != self.now.state

    def hidden_inputs(self) -> str:
        tag = '<input type="hidden" name="{}" value="{}">'
        memory = format_html(tag, self.add_prefix(SHOWN), self.now.sealed())
        return memory if self.prefix else format_html(tag, KEY, self.key) + memory

    def submit(self) -> Done | None:
        if self.is_valid():
            with refusals_as_errors(self), self.saving():
                self.save()
                lines = self.report()
                if self.touched and not lines:
                    raise Invalid(self.nothing_new)
                return Done(self.next_url(), lines)
        return None

    def saving(self) -> AbstractContextManager[Any]:
        """Returns the block that `save` runs in, which a refusal rolls back."""
        return transaction.atomic()

    def full_clean(self) -> None:
        super().full_clean()
        if not self.is_bound:
            return
        if self.obstacle or self.is_stale:
            message = self.obstacle or self.out_of_date
            self.add_error(None, ValidationError(message, code="out_of_date"))
        elif self._has_lost_input():
            self.add_error(None, self.too_late)
        for name, yours in self.touched.items() if self.edits else ():
            theirs = self.now.values[name]
            if theirs not in (yours, self.then.values.get(name, theirs)):
                self.add_error(name, _clash(self.fields[name], theirs, yours))

    def _typed(self, name: str) -> Value:
        field = self.fields[name]
        return plain(field, field.widget.value_from_datadict(self.data, {}, self.add_prefix(name)))

    def _find_touched(self) -> dict[str, Value]:
        """Also fills in, from how things stand now, what the user did not change or never saw."""
        data, touched = self.data.copy(), {}
        for name, current in self.now.values.items():
            key, shown = self.add_prefix(name), self.then.values.get(name, current)
            widget = self.fields[name].widget
            is_unseen = key not in data and (
                name not in self.then.values or widget.value_omitted_from_data(data, {}, key)
            )
            if not is_unseen and (typed := self._typed(name)) != shown:
                touched[name] = typed
            elif is_unseen or self.edits:
                data.setlist(key, _as_sent(current))
        self.data = data
        return touched

    def _has_lost_input(self) -> bool:
        """Whether a field was changed that has since been taken off the form, or locked."""
        for name in self.then.values.keys() - self.now.values.keys():
            shown, sent = self.then.values[name], self.data.getlist(self.add_prefix(name))
            if name in self.fields:
                if self._typed(name) != shown:
                    return True
            elif not set(filter(None, sent)) <= set(_as_sent(shown)):
                return True
        return False


def _as_sent(value: Value) -> list[str]:
    if isinstance(value, bool):
        return ["on"] if value else []
    return value if isinstance(value, list) else [value]


def _clash(field: forms.Field, theirs: Value, yours: Value) -> str:
    message = gettext(
        "Somebody changed this meanwhile to “%(theirs)s”, and you have “%(yours)s”. "
        "Save again to keep yours."
    )
    return message % {"theirs": in_words(field, theirs), "yours": in_words(field, yours)}
