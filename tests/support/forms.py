"""An admin page's form, filled in and sent as a browser would."""

from html import unescape
from html.parser import HTMLParser

from django.test import Client
from django.utils.html import strip_tags

from leagues.admin.league.result_forms import prefix_of
from leagues.season.season import Season, league_of
from tests.support.people import PASSWORD


class Fields(HTMLParser):
    """Of the page's own POST form."""

    def __init__(self):
        super().__init__()
        self.values, self.choices, self.is_inside, self.open = {}, set(), False, None

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "form":
            self.is_inside = has.get("method") == "post" and has.get("id") != "logout-form"
        elif tag == "option" and self.open:
            name, is_multiple = self.open
            if "selected" in has and is_multiple:
                self.values[name].append(has["value"])
            elif "selected" in has or not (is_multiple or self.values[name]):
                self.values[name] = [has["value"]]
        elif self.is_inside and "name" in has and "disabled" not in has:
            values = self.values.setdefault(has["name"], [])
            if tag == "select" or has.get("type") in ("checkbox", "radio"):
                self.choices.add(has["name"])
            if tag in ("select", "textarea"):
                self.open = has["name"], "multiple" in has
            elif has["type"] in ("checkbox", "radio"):
                values += [has.get("value", "on")] if "checked" in has else []
            elif has["type"] not in ("submit", "file"):
                values.append(has.get("value") or "")

    def handle_data(self, text):
        if self.open and self.lasttag == "textarea":
            self.values[self.open[0]] = [text.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.open = None if tag in ("select", "textarea") else self.open


class Page:
    """What a browser shows after a request and its redirects."""

    def __init__(self, browser, path, answer=None):
        self.browser, self.answer = browser, answer or browser.get(path, follow=True)
        self.moved = bool(self.answer.redirect_chain)
        self.path = self.answer.redirect_chain[-1][0] if self.moved else path
        self.html = self.answer.text
        (parser := Fields()).feed(self.html)
        self.fields, self.choices = parser.values, parser.choices

    @property
    def text(self):
        return " ".join(unescape(strip_tags(self.html.replace("<", " <"))).split())

    @property
    def messages(self):
        return [str(message) for message in self.answer.context["messages"]]

    def value(self, name):
        return next(iter(self.fields[name]), None)

    def send(self, typed=(), **more):
        typed = {str(name): value for name, value in {**dict(typed), **more}.items()}
        answer = self.browser.post(self.path, {**self.fields, **typed}, follow=True)
        return Page(self.browser, self.path, answer)

    def save(self, typed=(), **more):
        page = self.send(typed, **more)
        assert page.moved, page.text
        return page


def logged_in(username, **options):
    """It sends the login form without loading the pages before and after it, which are slow."""
    login, browser = Client(), Client(**options)
    answer = login.post("/admin/login/", {"username": username, "password": PASSWORD})
    assert answer.status_code == 302, answer.text
    browser.cookies = login.cookies
    return browser


def league_page(browser, league, name):
    return Page(browser, f"/admin/leagues/league/{league.id}/{name}/")


def club_page(browser, name, slug="riverside"):
    return Page(browser, f"/admin/players/club/{slug}/{name}/")


def match_page(browser, match, name):
    return Page(browser, f"/admin/games/match/{match['id']}/{name}/")


def row(fixture, **values):
    """What is typed at one table of the results page."""
    prefix = prefix_of(Season(league_of(fixture["id"])).fixture(fixture["id"]))
    return {f"{prefix}-{name}": value for name, value in values.items()}
