from typing import Any

from rest_framework import serializers

from conventions.api.fields import Body, Email, Text
from conventions.api.pages import PageQuery
from players.names import MAX_NAME_LENGTH


class Password(Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=1024, trim_whitespace=False, **kwargs)


class Name(Text):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_NAME_LENGTH, trim_whitespace=False, **kwargs)


class Login(Body):
    username = Text(max_length=MAX_NAME_LENGTH, help_text="Letter case does not matter.")
    password = Password()


class Registration(Body):
    username = Text(max_length=MAX_NAME_LENGTH, help_text="Letters, digits and `@.+-_`.")
    password = Password(help_text="At least 8 characters, and not a common one.")
    name = Name(required=False, allow_null=True, help_text="The username, if left out.")
    email = Email(required=False, allow_null=True, allow_blank=True)


class ProfileChange(Body):
    name = Name(required=False)
    email = Email(required=False, allow_null=True, allow_blank=True, help_text="Null removes it.")

    def validate_email(self, email: str | None) -> str:
        return email or ""


class PasswordChange(Body):
    old_password = Password()
    new_password = Password()


class PlayerSearch(PageQuery):
    search = serializers.CharField(
        default="",
        allow_blank=True,
        help_text="Words of a name or username, in any letter case; ё is е.",
    )


class ForgottenPassword(Body):
    email = Email()


class Deletion(Body):
    password = Password()
