"""Keeps the service's processes running, in one process group, until it is told to stop."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1.0
STOP_SECONDS = 15.0
_SUPERVISED = "MATADOR_SUPERVISED"


@dataclass
class Child:
    """A `matador` command."""

    arguments: Sequence[str]
    keep_fds: Sequence[int] = ()

    def start(self) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [sys.executable, sys.argv[0], *self.arguments],
            stdin=subprocess.PIPE,
            pass_fds=self.keep_fds,
            env={**os.environ, _SUPERVISED: "1"},
        )


class StopRequest:
    """Set by SIGTERM or Ctrl-C. A plain flag, since a signal handler must not take a lock."""

    def __init__(self) -> None:
        self.made = False
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if signal.getsignal(number) != signal.SIG_IGN or number != signal.SIGHUP:  # nohup
                signal.signal(number, lambda *_: setattr(self, "made", True))

    def sleep(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while not self.made and (left := end - time.monotonic()) > 0:
            time.sleep(min(left, 0.05))


class Supervisor:
    def __init__(self, children: Sequence[Child]) -> None:
        self.stop = StopRequest()
        self._children = children
        self._processes = [child.start() for child in children]

    def restart_the_dead(self) -> None:
        for index, process in enumerate(self._processes):
            if process.poll() is not None and not self.stop.made:
                name = self._children[index].arguments[0]
                logger.warning("%s ended with status %s; restarting it", name, process.returncode)
                self._processes[index] = self._children[index].start()

    def run_until_stopped(self) -> None:
        while not self.stop.made:
            self.stop.sleep(RESTART_SECONDS)
            self.restart_the_dead()
        for process in self._processes:
            process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for process in self._processes:
            try:
                process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


def end_with_supervisor() -> None:
    """For a child: its input closes when the supervisor dies, even by SIGKILL."""

    def watch() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    if os.environ.get(_SUPERVISED):
        threading.Thread(target=watch, daemon=True).start()
