import unicodedata

from django.utils.translation import gettext as _

from conventions.refusals import Invalid
from players.models import Player
from players.names import MAX_NAME_LENGTH, has_control_characters, is_invisible


def clean_name(name: str, attr: str = "name") -> str:
    if has_control_characters(name):
        raise Invalid(_("A name cannot contain control characters."), attr=attr)
    name = unicodedata.normalize("NFC", name).strip()
    if is_invisible(name):
        raise Invalid(_("A name needs at least one visible character."), attr=attr)
    if len(name) > MAX_NAME_LENGTH:
        message = _("A name has at most %(limit)s characters.")
        raise Invalid(message, attr=attr, limit=MAX_NAME_LENGTH)
    return name


def rename(player: Player, name: str) -> None:
    player.set_name(clean_name(name), player.account.username if player.has_account else "")
    # A deletion that got in first must not be undone.
    Player.objects.filter(pk=player.pk, deleted=False).update(
        name=player.name, search_text=player.search_text
    )
