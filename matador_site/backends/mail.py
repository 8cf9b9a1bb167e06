"""Django's SMTP backend, with passwords that are not ASCII, which smtplib cannot send."""

import smtplib
from base64 import b64encode
from typing import Any

from django.core.mail.backends import smtp


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Any:
        return SecureClient if self.use_ssl else Client


class Client(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        secret = b64encode(f"\0{user}\0{password}".encode()).decode()  # UTF-8, by RFC 4616
        code, words = self.docmd("AUTH", f"PLAIN {secret}")
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, words)
        return code, words


class SecureClient(Client, smtplib.SMTP_SSL):
    pass
