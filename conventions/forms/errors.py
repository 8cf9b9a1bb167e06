from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.utils.translation import gettext_lazy as _

from conventions.refusals import Refusal

_NO_SUCH_CHOICE = _("That is not on the list, or no longer is. Choose again.")


def use_plain_words(form: BaseForm) -> None:
    """Django's own message for a choice quotes its id."""
    for field in form.fields.values():
        field.error_messages.update(
            invalid_choice=_NO_SUCH_CHOICE, invalid_pk_value=_NO_SUCH_CHOICE
        )


@contextmanager
def refusals_as_errors(form: BaseForm) -> Iterator[None]:
    """Shows a service's refusal beside the field that it names."""
    try:
        yield
    except Refusal as refusal:
        name = getattr(form, "error_fields", {}).get(refusal.attr, refusal.attr)
        form.add_error(
            name if name in form.fields else None,
            ValidationError(refusal.detail, code=refusal.code),
        )
