"""The README's pictures, from the demo: python -m tests.support.showcase"""

import tempfile
from pathlib import Path

from tests.support.browser import browser_page
from tests.support.server import Server, eventually
from tests.support.visitors import MY_MOVE, Visitor

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def main(folder):
    server = Server(folder, MATADOR_BOT_DELAY="0")
    server.command("demo")
    with server, browser_page() as page:
        me = Visitor(page.context.browser, server, viewport={"width": 900, "height": 620})
        me.username = "Vera"
        me.sign_up().start("steady", target=101)
        while me.page.locator("#line .tile").count() < 9:
            eventually(me.move)
        me.page.locator(MY_MOVE).first.wait_for()
        me.page.screenshot(path=IMAGES / "table.png")
        me.page.goto(f"/leagues/{server.visitor().all('/leagues/')[0]['id']}/")
        me.page.screenshot(path=IMAGES / "public-league.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
