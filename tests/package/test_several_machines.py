"""Two services on one PostgreSQL through PgBouncer, sharing Redis, behind deploy/nginx.conf."""

import http.client
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest

from tests.support.people import Person, at
from tests.support.play import EXAMPLE, WALL, play_steps, start
from tests.support.postgresql import Cluster, find_binaries, free_port
from tests.support.server import Server, eventually
from tests.support.streams import next_match, streaming

PATH = os.environ["PATH"] + ":/usr/sbin"
PROGRAMS = {
    name: shutil.which(name, path=PATH)
    for name in ("nginx", "pgbouncer", "redis-server", "openssl")
}
DEPLOY = Path(__file__).parents[2] / "deploy"
STREAMS = 500  # nginx's usual settings would hold 384 for each of its workers


@contextmanager
def running(port, program, *arguments):
    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    user = "nobody" if os.geteuid() == 0 and program == "pgbouncer" else None
    process = subprocess.Popen([PROGRAMS[program], *map(str, arguments)], user=user, cwd="/")
    try:
        eventually(is_listening)
        yield
    finally:
        process.terminate()
        process.wait()


def pgbouncer(folder, port, cluster):
    (folder / "users").write_text('"matador" ""\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={cluster.port}\n"
        "[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = trust\n"
        f"auth_file = {folder}/users\npool_mode = transaction\n"
    )
    return running(port, "pgbouncer", folder / "pgbouncer.ini")


def nginx(folder, port, plain_port, servers):
    files = ["-keyout", folder / "key.pem", "-out", folder / "certificate.pem"]
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test", *files],
        check=True,
    )
    site = (
        (DEPLOY / "nginx.conf")
        .read_text()
        .replace("/var/log/nginx", str(folder))
        .replace("listen 80", f"listen 127.0.0.1:{plain_port}")
        .replace("/etc/matador", str(folder))
        .replace("listen 443", f"listen 127.0.0.1:{port}")
    )
    for placeholder, server in zip((":8001", ":8002"), servers, strict=True):
        site = site.replace(placeholder, f":{server.port}")
    paths = "".join(
        f"{kind}_temp_path {folder}/{kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = (
        (DEPLOY / "nginx-main.conf")
        .read_text()
        .replace("/run/", f"{folder}/")
        .replace("/var/log/nginx", str(folder))
        .replace("worker_processes auto", "daemon off; worker_processes 1")
        .replace("include /etc/nginx/conf.d/*.conf;", f"{paths}\n{site}")
    )
    (folder / "nginx.conf").write_text(main)
    return running(port, "nginx", "-e", "stderr", "-c", folder / "nginx.conf")


def through(url, person=None, **headers):
    visitor = Person(
        httpx.Client(base_url=url, verify=False, trust_env=False, timeout=30, headers=headers)
    )
    visitor.id, visitor.token = (person.id, person.token) if person else (None, None)
    return visitor


def check_front(port, plain_port):
    moved = through(f"http://127.0.0.1:{plain_port}").http.get("/play/?a=b")
    assert (moved.status_code, moved.headers["Location"]) == (308, "https://127.0.0.1/play/?a=b")
    for path in ("/rules/", "/static/admin/css/base.css"):
        answer = through(f"https://127.0.0.1:{port}").http.get(path)
        assert answer.headers["Content-Encoding"] == "gzip"


@contextmanager
def many_streams(port, match):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    with ExitStack() as stack:
        for _ in range(STREAMS):
            connection = http.client.HTTPSConnection("127.0.0.1", port, timeout=10, context=tls)
            stack.callback(connection.close)
            headers = {"Accept": "text/event-stream"}
            connection.request("GET", f"/api/v1{at(match, 'events')}", headers=headers)
            assert stack.enter_context(connection.getresponse()).status == 200
        yield


@pytest.mark.skipif(
    not (all(PROGRAMS.values()) and find_binaries()), reason=f"it needs {list(PROGRAMS)}"
)
def test_a_match_across_two_services_outlives_one_of_them():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder.chmod(0o755)
        cluster, pooled, redis, front = (
            stack.enter_context(Cluster()),
            free_port(),
            free_port(),
            free_port(),
        )
        stack.enter_context(pgbouncer(folder, pooled, cluster))
        stack.enter_context(
            running(redis, "redis-server", "--port", redis, "--bind", "127.0.0.1", "--save", "")
        )
        variables = {
            "MATADOR_DIRECT_DATABASE_URL": cluster.url,
            "CACHE_URL": f"redis://127.0.0.1:{redis}/0",
            "MATADOR_RATE_LIMITS": "on",
            "MATADOR_PROXIES": "1",
            "MATADOR_HTTPS": "on",
            "MATADOR_ALLOWED_HOSTS": "127.0.0.1",
            "MATADOR_SECRET_KEY": "a-key-that-both-machines-share-" + "0123456789" * 3,
        }
        url = cluster.url.replace(str(cluster.port), str(pooled))
        servers = [Server(folder / name, url, workers=1, **variables) for name in "ab"]
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(stack.enter_context, servers))
        assert sum("Admin login" in server.log for server in servers) == 1
        assert servers[0].command("check", "--deploy", "--fail-level", "WARNING").returncode == 0
        stack.enter_context(nginx(folder, front, plain := free_port(), servers))
        check_front(front, plain)

        people = [
            through(f"https://127.0.0.1:{front}").register(name) for name in ("anna", "boris")
        ]
        match = start(*people, walls=[WALL], rules={"target": 12})
        apart = [
            through(s.url, p, **{"X-Forwarded-Proto": "https"})
            for s, p in zip(servers, people, strict=True)
        ]
        with streaming(apart[1], match) as other_machine, streaming(people[1], match) as proxied:
            next_match(other_machine), next_match(proxied)
            match = play_steps(match, apart, EXAMPLE["steps"][:1])
            assert next_match(other_machine)["version"] == next_match(proxied)["version"] == 4

        with many_streams(front, match):
            assert people[0].http.get("/healthz").status_code == 200

        # Twenty an hour in all, not twenty on each.
        claimants = [
            through(s.url, people[0], **{"X-Forwarded-Proto": "https"}) for s in servers
        ] * 20
        tries = [
            person.send("POST", "/me/claims/", {"code": "X"}).status_code for person in claimants
        ]
        assert 429 in tries
        assert servers[0].visitor().send("GET", "/rules/").status_code == 301

        assert servers[0].stop() == 0
        assert play_steps(match, people, EXAMPLE["steps"][1:])["finish_reason"] == "target"

        assert servers[1].stop() == 0
        assert (
            people[0].http.get("/account/reset/a-secret/", params={"ticket": "a-secret"}).is_error
        )
        # nginx writes its log after the answer.
        eventually(lambda: " 502 " in (folder / "matador.log").read_text())
        assert not any("a-secret" in log.read_text() for log in folder.glob("*.log"))
