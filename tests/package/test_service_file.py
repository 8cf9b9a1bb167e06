"""deploy/matador.service, as far as it can be tried where systemd is not process 1."""

import configparser
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.play import WALL, start
from tests.support.server import MATADOR, Server
from tests.support.streams import next_match, streaming

UNIT = (Path(__file__).parents[2] / "deploy/matador.service").read_text()
UNIT = UNIT.replace("/opt/matador/bin/matador", str(MATADOR))


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="it needs systemd")
def test_systemd_finds_no_fault_in_it(tmp_path):
    (file := tmp_path / "matador.service").write_text(UNIT)
    result = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert (result.returncode, "matador.service" in result.stderr) == (0, False), result.stderr


def test_its_command_serves_and_stops_as_systemd_would_stop_it(tmp_path):
    (unit := configparser.ConfigParser(strict=False)).read_string(UNIT)
    script, *arguments = shlex.split(unit["Service"]["ExecStart"].replace(":8001", ":0"))
    server = Server(tmp_path, script=script, HOME="/nonexistent")
    server.arguments = lambda: arguments
    with server:
        people = server.people(2)
        with streaming(people[0], start(*people, walls=[WALL])) as stream:
            next_match(stream)
            server.process.terminate()
            assert server.process.wait(int(unit["Service"]["TimeoutStopSec"])) == 0
        assert not server.processes()


def test_its_home_is_a_folder_that_it_can_read():
    """Or libpq, which looks there for certificates, connects without TLS."""
    assert "ProtectHome=true" in UNIT
    assert "Environment=HOME=/var/lib/matador\n" in UNIT
    assert "StateDirectory=matador\n" in UNIT
