"""A migrated SQLite file, made once and copied for each new server."""

import fcntl
import hashlib
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]


@cache
def migrated_sqlite():
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("*/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    file = ROOT / ".pytest_cache" / f"migrated-{digest}.sqlite3"
    file.parent.mkdir(exist_ok=True)
    with file.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not file.exists():
            with tempfile.TemporaryDirectory(dir=file.parent) as folder:
                variables = {"PATH": os.environ["PATH"], "MATADOR_DATA_DIR": folder}
                command = [sys.executable, ROOT / "manage.py", "migrate", "-v0"]
                subprocess.run(command, env=variables, check=True)
                Path(folder, "matador.sqlite3").replace(file)
    return file
