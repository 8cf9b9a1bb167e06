"""The package, installed into a fresh environment away from the checkout."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.people import PASSWORD
from tests.support.play import play_on, start
from tests.support.server import Server

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


def copy_of_the_tree(folder):
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def as_wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", source.parent, source)
    shutil.rmtree(source)
    return next(source.parent.glob("*.whl"))


def as_git_url(source):
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "-A"], [*author, "commit", "-qm", "Copy"]):
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


def pinned():
    return (ROOT / "requirements.txt").read_text()


def lowest():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    return "\n".join(re.sub(r"(\[.*\])?>=", "==", need) for need in needs)


@pytest.mark.parametrize(
    ("package", "versions"), [(as_wheel, pinned), (as_git_url, pinned), (as_wheel, lowest)]
)
def test_it_plays_a_match_and_serves_its_static_files(tmp_path, package, versions):
    requirement = package(copy_of_the_tree(tmp_path / "source"))
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    (pins := tmp_path / "pins.txt").write_text(versions())
    run(tmp_path / "venv/bin/pip", "install", "-q", "--no-compile", "-c", pins, requirement)
    with Server(tmp_path / "run", script=tmp_path / "venv/bin/matador") as server:
        people = server.people(2)
        match = play_on(start(*people), people)
        assert match["finish_reason"] == "target"

        browser = server.visitor().http
        assert "Правило семёрки" in browser.get("/rules/", headers={"Accept-Language": "ru"}).text
        token = browser.get("/admin/login/").cookies["csrftoken"]
        browser.post(
            "/admin/login/",
            data={"username": "root", "password": PASSWORD, "csrfmiddlewaretoken": token},
        )
        for path in (f"/admin/games/match/{match['id']}/change/", "/api/v1/docs/", "/play/"):
            page = browser.get(path).raise_for_status().text
            assets = re.findall(r'<(?:link|script)[^>]* (?:href|src)="([^"]+)"', page)
            assert len(assets) > 2
            for asset in assets:
                assert asset.startswith(("/static/", "/admin/"))
                assert browser.get(asset).raise_for_status().content
