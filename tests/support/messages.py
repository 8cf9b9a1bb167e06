"""Every message that the source marks for translation.

To add new ones to the Russian catalogue, and drop old ones: python -m tests.support.messages
"""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation.template import templatize

ROOT = Path(__file__).parents[2]
CATALOGUES = ROOT / "matador_site/locale/ru/LC_MESSAGES"
DOMAINS = {"django": (".py", ".html"), "djangojs": (".js",)}
KEYWORDS = {"_": None, "gettext_lazy": None, "gettext": None, "ngettext": (1, 2)}


def messages_in(path):
    code = path.read_text()
    if path.suffix == ".html":
        code = "\n".join(line.strip() for line in templatize(code).splitlines())
    method = "javascript" if path.suffix == ".js" else "python"
    options = {"parse_template_string": True, "jsx": False}
    found = extract(method, io.BytesIO(code.encode()), KEYWORDS, options=options)
    return [message for _, message, *_rest in found]


def marked(domain="django"):
    found = {}
    for package in (
        "conventions",
        "players",
        "notices",
        "games",
        "leagues",
        "coach",
        "matador_site",
        "pages",
    ):
        for path in sorted((ROOT / package).rglob("*")):
            for message in messages_in(path) if path.suffix in DOMAINS[domain] else ():
                key = message if isinstance(message, str) else message[0]
                found[key] = found.get(key) if isinstance(found.get(key), tuple) else message
    return list(found.values())


def catalogue(domain="django"):
    with (CATALOGUES / f"{domain}.po").open("rb") as file:
        return read_po(file, locale="ru")


def update(domain):
    old = catalogue(domain)
    new = Catalog(
        locale="ru",
        project="Matador",
        header_comment=old.header_comment,
        fuzzy=False,
        creation_date=old.creation_date,
        revision_date=old.creation_date,
        last_translator="a language model",
        language_team="Russian",
        msgid_bugs_address="-",
        version="1",
    )
    for message in marked(domain):
        new.add(message, known.string if (known := old.get(message)) else None)
    with (CATALOGUES / f"{domain}.po").open("wb") as file:
        write_po(file, new, width=100)


if __name__ == "__main__":
    settings.configure()
    for name in DOMAINS:
        update(name)
