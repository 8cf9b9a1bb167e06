"""Claim codes on slips of paper."""

from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import date
from django.template.response import TemplateResponse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from conventions.admin import ROWS_A_PAGE, ReadOnlyAdmin, page_in, search_in
from conventions.forms.errors import refusals_as_errors
from conventions.forms.fields import ticks
from conventions.forms.repeats import sent_form
from conventions.ids import read_id
from conventions.refusals import Invalid
from conventions.sites import visited_site
from leagues.admin.base_forms import ClubForm
from leagues.clubs.merges import code_from, issue_code, valid_claims
from leagues.models import ClaimCode
from players.models import Club
from players.queries.clubs import list_members, members_found_by


class SlipsForm(ClubForm):
    asked: HttpRequest  # It has the search, and the page of members.
    template = "admin/leagues/club/slips.html"
    title = _("Claim codes")
    button = _("Make slips to print")
    intro = _(
        "A member who registers in an app types their code there, and keeps their results and "
        "rating. A new slip makes that member's old one void."
    )

    def prepare(self) -> None:
        live = ClaimCode.objects.filter(
            membership__club=self.subject, expires_at__gt=timezone.now()
        )
        self.live = dict(live.order_by("pk").values_list("membership__player", "expires_at"))
        members = list_members(self.subject.memberships.filter(player__account=None))
        self.search, choices = search_in(self.asked), []
        self.page = page_in(self.asked, members_found_by(members, self.search))
        # One who was ticked may have been pushed on to another page meanwhile.
        ticked = set(map(read_id, self.asked.POST.getlist("members")[:ROWS_A_PAGE]))
        shown = ticked.union(member.player_id for member in self.page)
        for member in (member for member in members if member.player_id in shown):
            label = member.label
            if until := self.live.get(member.player_id):
                facts = {"name": label, "day": date(timezone.localtime(until))}
                label = gettext("%(name)s, who has a slip until %(day)s") % facts
            choices.append((member.player_id, label))
        self.fields["members"] = ticks(_("Members with no account"), choices, required=True)
        self.fields["members"].error_messages["required"] = _("Tick at least one member.")
        self.has_choices = bool(members)

    def require_possible(self) -> None:
        if not self.has_choices:
            raise Invalid(_("The club has no member without an account, so nobody needs a code."))

    def state(self) -> object:
        return list(self.live.items())


def slips_page(admin: ReadOnlyAdmin, request: HttpRequest, club: Club) -> HttpResponse:
    """A reload shows the same codes, although none is stored: they follow from the request."""
    if request.method != "POST":
        return admin.form_page(request, club, SlipsForm, asked=request)
    with sent_form(request).once() as action:
        if action.answer is None:
            SlipsForm.lock(club, request.POST)
            form = SlipsForm(request.POST, request.user, club, asked=request)
            if form.is_valid():
                with refusals_as_errors(form):
                    for player in form.cleaned_data["members"]:
                        issue_code(form.account, club, player, action.seed)
                    action.answer = True
    if not action.answer:
        return admin.show_form(request, form)
    codes = {pk: code_from(action.seed, pk) for pk in map(read_id, request.POST.getlist("members"))}
    claims = (
        valid_claims(*codes.values()).select_related("membership").order_by("membership__number")
    )
    slips = [(c.membership, codes[c.membership.player_id], c.expires_at) for c in claims]
    context = {
        "club": club,
        "slips": slips,
        "spent": len(codes) - len(slips),
        "site": visited_site(request),
    }
    return TemplateResponse(request, "print/slips.html", context)
