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
    template = "admin/leagues/tabs/news.html"
    title = _("News")
    tab = next_page = "news"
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

    def listed(self) -> list[Announcement]:
        """What was announced in several leagues together is listed once."""
        return list({(one.text, one.created_at.date()): one for one in self.earlier}.values())

    def state(self) -> object:
        return [announcement.pk for announcement in self.earlier]

    def save(self) -> None:
        for season in self.seasons:
            announcements.announce(season, self.account, self.cleaned_data["text"])


class AnnounceForm(Announcing, SeasonForm):
    def require_possible(self) -> None:
        """It may be closed."""


class Unannouncing(LeaguesForm):
    title = button = _("Take it down")
    intro = _("Mail that has left already cannot be called back.")
    announcement_id: UUID

    next_page = "news"

    def require_possible(self) -> None:
        self.found = announcements.get_announcement(self.seasons, self.announcement_id)

    def consequences(self) -> list[str]:
        return [self.found.text]

    def save(self) -> None:
        """It also takes down the same news in the competition's other leagues."""
        for season in self.seasons:
            own = season.league.announcements.filter(text=self.found.text).order_by("created_at")
            if same := self.found if self.found.league == season.league else own.last():
                announcements.remove_announcement(season, self.account, same.pk)


class UnannounceForm(Unannouncing, SeasonForm):
    pass
