import pytest

from tests.support.receivers import SECRET, PushService, Relay


@pytest.fixture
def browser_push(settings):
    settings.PUSH_HOSTS = ["127.0.0.1"]
    with PushService() as service:
        yield service


@pytest.fixture
def relay(settings):
    with Relay() as relay:
        settings.WEBHOOK_URL, settings.WEBHOOK_SECRET = f"{relay.url}/hook", SECRET
        yield relay
