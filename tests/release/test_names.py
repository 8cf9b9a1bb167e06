from pathlib import Path

import pytest

from tests.release.names import breaks, dump
from tests.release.releases import RELEASES

pytestmark = pytest.mark.any_database
ROOT = Path(__file__).parents[2]
RATE = "def rate(match, quickly=False): ..."
SOURCE = f"""
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple
from games.other import helper

START = 1500
{RATE}
def _private(): ...

class Refusal(Exception): ...
class Unrated(Refusal):
    def explain(self): ...

@dataclass
class Skill:
    mean: float

class Pair(NamedTuple):
    left: int
    right: int
"""


@pytest.mark.parametrize("recorded", RELEASES, ids=str)
def test_the_released_names_still_hold(recorded):
    found = list(breaks(recorded.read("names.txt"), ROOT))
    assert not found, "\n".join(found)


@pytest.fixture
def app(tmp_path):
    (app := tmp_path / "games").mkdir()
    (app / "__init__.py").touch()
    (app / "rating.py").write_text(SOURCE)
    (app / "other.py").write_text(f"{RATE}\ndef helper(): ...\ndef slowly(match): ...")
    return app


def breaks_after(app, old, new):
    assert old in SOURCE
    released = dump(app.parent)
    (app / "rating.py").write_text(SOURCE.replace(old, new))
    return "\n".join(breaks(released, app.parent))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (RATE, "", "games.rating.rate: Public object was removed"),
        ("(match,", "(game,", "games.rating.rate(match): Parameter was removed"),
        ("quickly=False", "quickly", "rate(quickly): Parameter is now required"),
        ("quickly=False", "quickly=True", "rate(quickly): Parameter default was changed"),
        ("quickly=False", "*, quickly=False", "rate(quickly): Parameter kind was changed"),
        (RATE, "from games.other import slowly as rate", "rate(quickly): Parameter was removed"),
        ("START = 1500", "", "START: Public object was removed"),
        ("def explain", "def tell", "Unrated.explain: Public object was removed"),
        ("Unrated(Refusal)", "Unrated(Exception)", "Unrated: Base class Refusal was removed"),
        ("mean: float", "mean: float\n    spread: float", "Skill.__init__(spread)"),
        ("left: int\n    right: int", "right: int\n    left: int", "Pair.__init__(left)"),
    ],
)
def test_a_break_is_found(app, old, new, words):
    assert words in breaks_after(app, old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (RATE, "from games.other import rate"),
        (RATE, RATE.replace("rate", "assess") + "\nrate = assess"),
        ("1500", "1000"),
        ("quickly=False", "quickly=False, club=None"),
        ("mean: float", "mean: float\n    spread: float = 1"),
        ("from decimal import Decimal", ""),
        ("from games.other import helper", ""),
        ("def _private(): ...", ""),
    ],
)
def test_what_is_no_break(app, old, new):
    assert breaks_after(app, old, new) == ""


def test_only_released_modules_must_stay(app):
    released = dump(app.parent)
    (app / "other.py").unlink()
    (app / "rating.py").unlink()
    assert list(breaks(released, app.parent)) == ["games.rating: Module was removed"]
