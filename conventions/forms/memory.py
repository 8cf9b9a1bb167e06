"""What a form showed. It goes out with the page, signed, and comes back with what was typed."""

import hashlib
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from django.core import signing
from django.db.models import QuerySet
from django.utils.choices import flatten_choices
from django.utils.translation import gettext as _
from msgspec import json

Value = str | bool | list[str]
_SALT = "conventions.forms.memory"


class Memory(NamedTuple):
    values: dict[str, Value]
    state: str  # a hash of what its action was offered for
    about: str = ""  # for telling the user, should the form itself be gone

    def sealed(self) -> str:
        return signing.Signer(salt=_SALT).sign_object(self, compress=True)

    @classmethod
    def unseal(cls, text: str) -> "Memory":
        """A damaged one is out of date, whatever the state is."""
        try:
            return cls(*signing.Signer(salt=_SALT).unsign_object(text))
        except signing.BadSignature:
            return cls({}, "")


def fingerprint(state: object) -> str:
    return hashlib.sha256(json.encode(state, enc_hook=str)).hexdigest()[:16]


def plain(field: forms.Field, value: Any) -> Value:
    """A stored value or a typed one, spelt so that equal values are equal."""
    if isinstance(field, forms.BooleanField):
        return bool(field.to_python(value))
    if isinstance(field, forms.MultipleChoiceField | forms.ModelMultipleChoiceField):
        chosen = list(value) if isinstance(value, list | set | QuerySet) else []
        return sorted(str(getattr(item, "pk", item)) for item in chosen)
    if not isinstance(field, forms.ChoiceField):
        with suppress(forms.ValidationError, OverflowError):
            value = field.to_python(value)
    if isinstance(value, float | Decimal):
        return f"{float(value):g}" if Decimal(value).is_finite() else str(value)
    return "" if value is None else str(field.prepare_value(value))


def in_words(field: forms.Field, value: Value) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    values = value if isinstance(value, list) else [value]
    labels: dict[str, Any] = {}
    if isinstance(field, forms.ModelChoiceField) and field.queryset is not None:
        with suppress(forms.ValidationError, ValueError):
            rows = field.queryset.filter(pk__in=values)
            labels = {str(row.pk): field.label_from_instance(row) for row in rows}
    elif isinstance(field, forms.ChoiceField):
        choices: Any = field.choices
        pairs: Any = flatten_choices(choices)
        labels = {str(key): label for key, label in pairs}
    else:
        return str(value) or "—"
    return ", ".join(str(labels.get(item, "—")) for item in values) or "—"
