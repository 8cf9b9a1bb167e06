from django.utils.translation import gettext_lazy as _

from conventions.refusals import Conflict, Refusal


class NoHints(Conflict):
    code = "no_hints"
    message = _("There are no hints in a match with other people.")


class ReviewsBusy(Refusal):
    status = 503
    code = "reviews_busy"
    message = _("Too many reviews are being worked out. Try again in a moment.")
    retry_after = 10
