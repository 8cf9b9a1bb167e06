"""A person at the play page, in a real browser."""

from uuid import uuid4

from axe_playwright_python.sync_playwright import Axe

from tests.support.people import PASSWORD

MY_MOVE = "#hand button:enabled, #draw:not([hidden])"


class Visitor:
    def __init__(self, browser, server, **options):
        self.page = browser.new_context(base_url=server.url, **options).new_page()
        self.username, self.errors = f"v{uuid4().hex[:8]}", []
        self.page.on(
            "console", lambda message: message.type == "error" and self.errors.append(message.text)
        )
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def sign_up(self, address="/play/"):
        self.page.goto(address)
        self.page.fill("[name=username]", self.username)
        self.page.fill("[name=password]", PASSWORD)
        self.page.click("[value='/players/']")
        self.page.locator("#door").wait_for(state="hidden")
        return self

    def start(self, against, target):
        self.page.select_option("[name=against]", against)
        self.page.fill("[name=target]", str(target))
        self.page.click("#new-match button")
        self.page.locator("#match").wait_for()

    @property
    def is_over(self):
        return (
            self.page.locator("#seats .marked").count() and self.page.locator("#table").is_hidden()
        )

    def move(self, keyboard=False):
        """Makes a move if it is my turn, and says whether it was."""
        page = self.page
        if not page.locator("#table").is_visible() or not page.locator(MY_MOVE).count():
            return False
        page.evaluate("document.getElementById('seats').firstChild.id = 'before'")
        press = (
            (lambda _: page.keyboard.press("Enter"))
            if keyboard
            else (lambda css: page.locator(css).first.click())
        )
        press(MY_MOVE)
        if page.locator("#choices button").count():
            press("#choices button")
        page.locator("#before").wait_for(state="detached")
        return True


def serious_faults(page):
    violations = Axe().run(page).response["violations"]
    return [
        (v["id"], v["nodes"][0]["html"][:150])
        for v in violations
        if v["impact"] in ("serious", "critical")
    ]


def overflows(page):
    return page.evaluate(
        "document.documentElement.scrollWidth > document.documentElement.clientWidth"
    )
