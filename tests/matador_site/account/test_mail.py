"""The mail settings, and a stand-in for a mail server."""

import socketserver
import threading
from base64 import b64decode
from email import message_from_bytes, policy

import pytest

from matador_site import environment
from players.services.resets import send_next_reset

pytestmark = pytest.mark.any_database


class MailServer(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 Ready\r\n")
        for line in self.rfile:
            verb, answer = line[:4].upper(), b"250 OK"
            if verb == b"EHLO":
                answer = b"250-Hello\r\n250 AUTH PLAIN"
            elif verb == b"AUTH":
                self.server.login, answer = b64decode(line.split()[2]).decode(), b"235 OK"
            elif verb == b"RCPT" and b"nobody" in line:
                answer = b"550 No nobody@example.org here"
            elif verb == b"DATA":
                self.wfile.write(b"354 Go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.mail = message_from_bytes(text, policy=policy.default)
            elif verb == b"QUIT":
                answer = b"221 Bye"
            self.wfile.write(answer + b"\r\n")


@pytest.fixture
def send_to(anna, settings):
    with socketserver.TCPServer(("127.0.0.1", 0), MailServer) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        url = f"smtp://club:пароль@127.0.0.1:{server.server_address[1]}"
        for name, value in {**environment.mail(url), "CAN_SEND_MAIL": True}.items():
            setattr(settings, name, value)

        def send_to(email):
            anna.expect(200, "PATCH", "/me/", {"email": email})
            anna.expect(204, "POST", "/password-resets/", {"email": email})
            assert send_next_reset()
            return server

        yield send_to
        server.shutdown()


@pytest.mark.parametrize(
    ("url", "port", "encryption"),
    [
        ("smtp://host", 25, []),
        ("smtp+tls://host", 587, ["TLS"]),
        ("smtp+ssl://host", 465, ["SSL"]),
        ("smtp+ssl://host:2465", 2465, ["SSL"]),
        ("smtps://host", 465, ["SSL"]),
        ("smtps://host:465", 465, ["SSL"]),
        ("smtps://host:587", 587, ["TLS"]),
    ],
)
def test_ports_and_encryption(url, port, encryption):
    read = environment.mail(url)
    used = [kind for kind in ("TLS", "SSL") if read.get(f"EMAIL_USE_{kind}")]
    assert (read["EMAIL_PORT"], used) == (port, encryption)


@pytest.mark.parametrize("name", ["Riverside, Dominoes", "Клуб «Матадор», Тверь"])
def test_a_sender_with_a_comma_and_a_password_that_is_not_ascii(send_to, settings, name):
    settings.DEFAULT_FROM_EMAIL = environment.sender(f"{name} <club@example.org>")
    server = send_to("anna@example.org")
    (sender,) = server.mail["From"].addresses
    assert (server.login, sender.display_name) == ("\0club\0пароль", name)


def test_a_refusal_is_logged_with_its_code_and_no_address(send_to, caplog):
    send_to("nobody@example.org")
    assert ("550" in caplog.text, "nobody" in caplog.text) == (True, False)
