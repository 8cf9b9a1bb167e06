import gc
import os
import shutil
from contextlib import nullcontext

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import translation
from hypothesis import HealthCheck, settings

from games.advice.effort import Effort
from players.models import Account
from players.services.logins import issue_token
from tests.support.browser.chromium import chromium, page_in
from tests.support.clubs import Club
from tests.support.direct import person
from tests.support.people import PASSWORD
from tests.support.postgresql import empty_database
from tests.support.server import Server
from tests.support.templates import migrated_sqlite

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000, 50, 10)  # the default spends a tenth of the run collecting


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"In CI a skip is a failure: {report.longrepr}"
    return report


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("external")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    # Playwright's event loop runs for as long as the shared browser, and the ORM refuses one.
    # The shared server starts late too, because it uses the processor even while it is idle.
    items.sort(key=lambda item: ("browser" in item.fixturenames, "server" in item.fixturenames))


def pytest_collection_finish():
    gc.freeze()  # what has been imported is never garbage, so the collector need not walk it


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings):
    """On SQLite, the tests' database starts as a copy of one that has been migrated."""
    if connection.vendor != "sqlite":
        return False
    shutil.copy(migrated_sqlite(), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(autouse=True)
def default_language():
    """Django leaves a request's language active, and the next test would speak it."""
    yield
    translation.deactivate()


@pytest.fixture
def visitor(db):
    return person()


@pytest.fixture
def anna(db):
    return person().register("anna", name="Anna")


@pytest.fixture
def boris(db):
    return person().register("boris", name="Boris")


@pytest.fixture
def clara(db):
    return person().register("clara", name="Clara")


@pytest.fixture
def dmitri(db):
    return person().register("dmitri", name="Дмитрий")


@pytest.fixture
def newcomer(db):
    """An anonymous account."""
    return person().launch()


@pytest.fixture
def root(db):
    """Half of the tests need the superuser, so it gets its token without logging in."""
    account, root = Account.objects.create_superuser("root", PASSWORD), person()
    root.id, root.username, root.token = str(account.player_id), "root", issue_token(account)
    return root


@pytest.fixture
def admin(root, client):
    """A browser in which the superuser has logged in to the admin."""
    assert (
        client.post("/admin/login/", {"username": "root", "password": PASSWORD}).status_code == 302
    )
    return client


@pytest.fixture
def rate_limits(settings, time_machine):
    settings.RATE_LIMITS = True
    time_machine.move_to("2027-01-05 18:00Z", tick=False)
    cache.clear()


@pytest.fixture
def quick_coach(monkeypatch):
    """Reviews and hints search very little."""
    for name in ("USUAL", "DEEP"):
        monkeypatch.setattr(f"coach.judging.{name}", Effort(4, 1, 2, 0.04, playouts=20))


def _database():
    url = os.environ.get("DATABASE_URL")
    return empty_database(url) if url else nullcontext("")


@pytest.fixture
def database_url():
    """For a server of the test's own, on the kind of database that this run uses."""
    with _database() as url:
        yield url


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real two-worker server, shared by the tests that leave it running."""
    with _database() as url, Server(tmp_path_factory.mktemp("server"), url) as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        if browser is None:
            pytest.skip("chromium is not on the PATH")
        yield browser


@pytest.fixture
def page(browser):
    with page_in(browser) as page:
        yield page


@pytest.fixture
def olga(db):
    return person().register("olga", name="Olga")


@pytest.fixture
def club(root, olga):
    return Club(root, olga)


@pytest.fixture
def desk(club):
    """A browser in which the club's organiser has logged in to the admin."""
    browser = Client()
    assert (
        browser.post("/admin/login/", {"username": "olga", "password": PASSWORD}).status_code == 302
    )
    return browser
