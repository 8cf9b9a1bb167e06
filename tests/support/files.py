"""Spreadsheets for the tests."""

import io
import shutil
import subprocess

import pytest
from django.core.management import CommandError, call_command

needs_libreoffice = pytest.mark.skipif(
    not shutil.which("soffice"), reason="LibreOffice is not installed"
)


def convert(folder, target, *files, reading=()):
    """LibreOffice opens each file, and saves it again."""
    command = [
        "soffice",
        f"-env:UserInstallation={(folder / 'profile').as_uri()}",
        "--headless",
        *reading,
    ]
    subprocess.run(
        [*command, "--convert-to", target, "--outdir", folder / "saved", *files],
        check=True,
        capture_output=True,
    )
    return [folder / "saved" / file.with_suffix(f".{target}").name for file in files]


def importer(tmp_path, command):
    """Runs the command on some content, and gives all that it said."""

    def run(target, content, *options):
        path, said = tmp_path / "upload", io.StringIO()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        try:
            call_command(command, target, path, *options, stdout=said, stderr=said)
        except CommandError as error:
            return f"REFUSED {error}"
        return said.getvalue()

    return run
