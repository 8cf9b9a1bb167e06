"""Making an announcement, and taking it down."""

from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from leagues.admin.base_forms import LeaguesForm, SeasonForm
from leagues.models import Announcement
from leagues.models.announcements import MAX_TEXT_LENGTH
from leagues.season import announcements
from leagues.season.mailing import addressees


class Announcing(LeaguesForm):
    title = _("News")
    button = _("Announce it")

    text = forms.CharField(
        label=_("Announcement"), max_length=MAX_TEXT_LENGTH, widget=forms.Textarea({"rows": 4})
    )

    def prepare(self) -> None:
        mails = sum(len(addressees(s.league, s.player_ids(s.active))) for s in self.seasons)
        text = gettext("It goes on the public page, and players get a notice. Mails: %(count)s.")
        self.fields["text"].help_text = text % {"count": mails}
        leagues = [season.league for season in self.seasons]
        self.earlier = list(Announcement.objects.filter(league__in=leagues).order_by("-created_at"))

    def state(self) -> object:
        return [announcement.pk for announcement in self.earlier]

    def save(self) -> None:
        for season in self.seasons:
            announcements.announce(season, self.account, self.cleaned_data["text"])


class AnnounceForm(Announcing, SeasonForm):
    template = "admin/leagues/league/news.html"
    next_page = "news"

    def require_possible(self) -> None:
        """It may be closed."""


class UnannounceForm(SeasonForm):
    title = button = _("Take it down")
    intro = _("Mail that has left already cannot be called back.")
    announcement_id: UUID
    next_page = "news"

    def require_possible(self) -> None:
        self.found = announcements.get_announcement(self.season, self.announcement_id)

    def consequences(self) -> list[str]:
        return [self.found.text]

    def save(self) -> None:
        announcements.remove_announcement(self.season, self.account, self.announcement_id)
