"""What the outbox does when a receiver refuses, asks it to wait, or never finishes its answer."""

import os
import socketserver
import ssl
import threading
import time
from base64 import b64encode
from contextlib import contextmanager, suppress

import pytest
from django.core.mail import EmailMessage
from django.utils.http import http_date

from matador_site import environment
from notices.channels import webhook, webpush
from players.models import Delivery
from players.services.outbox import OutgoingMessage
from tests.support.direct import person
from tests.support.receivers import PushService, mail_server, self_signed_certificate
from tests.support.server import eventually
from tests.support.worker import deliver, send_next, wait

DEADLINE = 0.3


def send_mail(settings, url, **options):
    for name, value in environment.mail(url).items():
        setattr(settings, name, value)
    Delivery.objects.create(channel="letter")
    message = OutgoingMessage(
        EmailMessage("Hello", "Hello", to=["anna@example.org"]).send, **options
    )
    send_next({"letter": lambda delivery: message})


@pytest.mark.parametrize(
    ("name", "status", "is_final"),
    [
        *(("browser_push", status, True) for status in (400, 401, 403, 413)),
        ("browser_push", 408, False),
        ("relay", 410, True),
        ("relay", 401, False),
    ],
)
def test_a_permanent_refusal_is_tried_once(anna, boris, request, caplog, name, status, is_final):
    receiver = request.getfixturevalue(name)
    receiver.register(boris)
    receiver.status = status
    anna.create(anna, boris)
    deliver()
    assert (Delivery.objects.exists(), f"HTTP {status}" in caplog.text) == (not is_final, True)
    receiver.status = 201
    anna.create(anna, boris)
    deliver()
    assert len(receiver.messages) == 1  # the device is still known


@pytest.mark.parametrize("command", ["RCPT", "DATA"])
@pytest.mark.parametrize(("code", "is_final"), [(550, True), (451, False)])
def test_a_mail_is_tried_again_only_after_a_4xx(db, settings, caplog, command, code, is_final):
    with mail_server() as mailbox:
        mailbox.refusals[command] = f"{code} Not for anna@example.org"
        send_mail(settings, mailbox.url)
    (line,) = [r.message for r in caplog.records if r.name == "players.services.outbox"]
    assert (Delivery.objects.exists(), str(code) in line, "anna" in line) == (
        (not is_final, True, False)
    )


@pytest.mark.both_databases
@pytest.mark.parametrize("name", ["browser_push", "relay"])
@pytest.mark.parametrize("is_date", [False, True])
def test_retry_after_holds_everything_for_that_address(
    anna, boris, request, time_machine, name, is_date
):
    receiver = request.getfixturevalue(name)
    receiver.register(boris)
    wait(time_machine, 0)
    receiver.status, receiver.retry_after = 429, http_date(time.time() + 120) if is_date else "120"
    anna.create(anna, boris), anna.create(anna, boris)
    deliver()
    receiver.status = 201
    wait(time_machine, 118)
    anna.create(anna, boris)
    deliver()
    assert len(receiver.asked) == 1
    wait(time_machine, 3)
    deliver()
    notices = [one["data"]["notice"] if name == "relay" else one for one in receiver.messages]
    assert [notice["number"] for notice in notices] == [1, 2, 3]


def test_one_subscription_s_retry_after_holds_no_other(anna, boris, browser_push):
    browser_push.register(boris)
    browser_push.status, browser_push.retry_after = 429, "120"
    anna.create(anna, boris)
    deliver()
    browser_push.status = 201
    browser_push.subscription["endpoint"] += "2"
    browser_push.register(person().log_in("boris"))
    anna.create(anna, boris)
    deliver()
    assert browser_push.asked == ["/push/1", "/push/12"]


@pytest.mark.parametrize(("header", "seconds"), [("soon", 2), ("-5", 2), ("9" * 5000, 86400)])
def test_an_odd_retry_after(anna, boris, relay, time_machine, header, seconds):
    relay.register(boris)
    wait(time_machine, 0)
    relay.status, relay.retry_after = 503, header
    anna.create(anna, boris)
    deliver()
    delivery = Delivery.objects.get()
    assert (delivery.due_at - delivery.created_at).total_seconds() == seconds


def test_long_holds_do_not_go_on_for_weeks(anna, boris, relay, time_machine):
    relay.register(boris)
    relay.status, relay.retry_after = 503, "86400"
    anna.create(anna, boris)
    deliver()
    wait(time_machine, 86401)
    deliver()
    assert not Delivery.objects.filter(facts__notice__isnull=False, attempts__gt=1).exists()
    assert len(relay.asked) >= 2


def test_a_netrc_file_is_not_read(anna, boris, browser_push, relay, tmp_path, monkeypatch):
    (tmp_path / ".netrc").write_text("default login club password secret\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("NETRC", raising=False)
    browser_push.register(boris), relay.register(person().log_in("boris"))
    anna.create(anna, boris)
    deliver()
    assert (len(browser_push.messages), "authorization" in relay.taken[0][0]) == (1, False)


def test_a_password_in_the_webhook_s_address_is_sent(anna, boris, relay, settings):
    settings.WEBHOOK_URL = relay.url.replace("//", "//club:p%40ss@")
    relay.register(boris)
    anna.create(anna, boris)
    deliver()
    assert relay.taken[0][0]["authorization"] == f"Basic {b64encode(b'club:p@ss').decode()}"


def test_the_environment_s_proxy_is_used(anna, boris, relay, settings, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with type(relay)() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        relay.register(boris)
        anna.create(anna, boris)
        deliver()
    assert (proxy.asked, relay.asked) == ([settings.WEBHOOK_URL], [])


@pytest.mark.parametrize(("length", "is_taken"), [(23, False), (24, True), (64, True), (65, False)])
def test_the_length_of_the_webhook_s_key(length, is_taken):
    secret, taken = f"whsec_{b64encode(os.urandom(length)).decode()}", None
    with suppress(ValueError):
        taken = environment.webhook_secret(secret)
    assert taken == (secret if is_taken else None)


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "both.pem"
    path.write_bytes(self_signed_certificate())
    return path


@pytest.fixture
def dripping(certificate, monkeypatch):
    """A server that sends `start` and then a byte now and then. The client must hang up on it."""
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)

    @contextmanager
    def dripping(start, has_tls=False):
        hung_up, before = threading.Event(), set(threading.enumerate())

        class Drip(socketserver.BaseRequestHandler):
            def handle(self):
                peer = tls.wrap_socket(self.request, server_side=True) if has_tls else self.request
                with peer:
                    try:
                        peer.sendall(start)
                        for _ in range(500):
                            peer.sendall(b"x")
                            time.sleep(0.02)
                    except OSError:
                        hung_up.set()

        with socketserver.TCPServer(("127.0.0.1", 0), Drip) as server:
            threading.Thread(target=server.handle_request, daemon=True).start()
            yield f"127.0.0.1:{server.server_address[1]}"
            eventually(lambda: set(threading.enumerate()) <= before)
            assert hung_up.is_set()

    return dripping


def subscribe_at(url, who, settings):
    settings.PUSH_HOSTS = ["127.0.0.1"]
    with PushService() as service:
        service.subscription["endpoint"] = url
        service.register(who)


@pytest.mark.parametrize(
    ("scheme", "start", "has_tls"),
    [
        ("http", b"HTTP/1.1 ", False),
        ("https", b"HTTP/1.1 ", True),
        ("https", b"\x16\x03\x03\x10\x00", False),  # a handshake that never ends
    ],
)
def test_a_push_service_that_drips_is_cut_off(
    anna, boris, settings, dripping, monkeypatch, caplog, scheme, start, has_tls
):
    monkeypatch.setattr(webpush, "DEADLINE_SECONDS", DEADLINE)
    import pywebpush  # noqa: F401, PLC0415 (or loading it would use up the short deadline)

    with dripping(start, has_tls) as host:
        subscribe_at(f"{scheme}://{host}/", boris, settings)
        anna.create(anna, boris)
        deliver()
    assert (Delivery.objects.get().attempts, "not finished in" in caplog.text) == (1, True)


def test_a_push_that_is_accepted_is_done_whatever_follows(anna, boris, settings, dripping):
    with dripping(b"HTTP/1.1 201 Created\r\nContent-Length: 9999\r\n\r\n") as host:
        subscribe_at(f"http://{host}/", boris, settings)
        anna.create(anna, boris)
        deliver()
    assert not Delivery.objects.exists()


def test_a_relay_that_drips_is_cut_off(anna, boris, relay, settings, dripping, monkeypatch, caplog):
    relay.register(boris)
    anna.create(anna, boris)
    deliver()  # loads the libraries
    monkeypatch.setattr(webhook, "DEADLINE_SECONDS", DEADLINE)
    with dripping(b"HTTP/1.1 ") as host:
        settings.WEBHOOK_URL = f"http://{host}/"
        anna.create(anna, boris)
        deliver()
    assert (Delivery.objects.get().attempts, "not finished in" in caplog.text) == (1, True)


@pytest.mark.parametrize("scheme", ["smtp", "smtp+ssl"])
def test_a_mail_server_that_drips_is_cut_off(db, settings, dripping, caplog, scheme):
    with dripping(b"220 Ready\r\n250-", has_tls=scheme != "smtp") as host:
        send_mail(settings, f"{scheme}://{host}", deadline_seconds=DEADLINE)
    assert (Delivery.objects.get().attempts, "not finished in" in caplog.text) == (1, True)
