"""Finding programs, running them, and waiting."""

import json
import os
import random
import shutil
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import pytest

ROOT = Path(__file__).resolve().parents[3]
CHART = ROOT / "helm/plaza"
DEPLOY = ROOT / "deploy"
# Nothing of the caller's cluster, keys or proxy reaches a test.
ENV = {name: os.environ[name] for name in ("PATH", "HOME", "TMPDIR") if name in os.environ}
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

Json = Any
T = TypeVar("T")


def need(*names: str) -> str:
    """The path of the first of these programs that there is."""
    search = f"{ENV['PATH']}:/usr/sbin"
    for name in names:
        if path := shutil.which(name, path=search):
            return path
    reason = f"left out: needs {' or '.join(names)}"
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def plaza() -> str:
    path = shutil.which(os.environ.get("PLAZA_BIN", ""))
    if not path:
        pytest.exit("set PLAZA_BIN to a built plaza, such as target/debug/plaza", returncode=2)
    return path


class RefusedError(Exception):
    """A program ended with a failure. The message is what it printed."""


def run(*command: str | Path, env: Mapping[str, str] = ENV, stdin: str = "", cwd: Path | None = None) -> str:
    done = subprocess.run(command, env=env, input=stdin, cwd=cwd, text=True, capture_output=True, timeout=240)
    if done.returncode:
        raise RefusedError(done.stderr + done.stdout)
    return done.stdout


@contextmanager
def running(*command: str | Path, log: Path, env: Mapping[str, str] = ENV) -> Iterator[subprocess.Popen[bytes]]:
    with log.open("ab") as out:
        process = subprocess.Popen(command, env=env, cwd=log.parent, stdin=subprocess.DEVNULL, stdout=out, stderr=out)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


def until(what: str, condition: Callable[[], T | None], seconds: float = 90, pause: float = 0.2) -> T:
    """Waits for a true answer. Something that can't be reached is not there yet."""
    deadline, last = time.monotonic() + seconds, None
    while time.monotonic() < deadline:
        try:
            if answer := condition():
                return answer
        except OSError as error:
            last = error
        time.sleep(pause)
    raise TimeoutError(f"waited {seconds} s for {what}") from last


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as held:
        return int(held.getsockname()[1])


def loopback_subnet() -> str:
    """The first three numbers of 254 addresses. Linux answers on all of 127/8, so each can have any port."""
    return f"127.{random.randint(1, 254)}.{random.randint(0, 255)}"


def get(url: str, seconds: float = 10) -> str:
    with DIRECT.open(url, timeout=seconds) as answer:
        return str(answer.read().decode())


def get_json(url: str) -> Json:
    return json.loads(get(url))
