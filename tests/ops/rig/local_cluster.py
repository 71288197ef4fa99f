"""deploy/local-cluster, as a user runs it."""

import os
import re
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .programs import DEPLOY, ENV, need, plaza, until


@dataclass
class Member:
    pid: int
    address: str
    admin: str


@dataclass
class LocalCluster:
    script: subprocess.Popen[bytes]
    output: Path
    members: dict[str, Member]

    def admins(self, role: str) -> list[str]:
        return [member.admin for name, member in self.members.items() if name.startswith(role)]

    def ctrl_c(self) -> int:
        if self.script.poll() is None:
            os.killpg(self.script.pid, signal.SIGINT)
        return self.script.wait(60)


@contextmanager
def local_cluster(folder: Path, **env: str) -> Iterator[LocalCluster]:
    need("redis-server", "valkey-server")
    output = folder / "output"
    with output.open("wb") as out:
        script = subprocess.Popen(
            [DEPLOY / "local-cluster", "--port", "0"],
            env=ENV | env | {"PLAZA_BIN": plaza(), "TMPDIR": str(folder)},
            stdout=out,
            stderr=out,
            process_group=0,
            # A run in the background would pass on its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    cluster = LocalCluster(script, output, {})
    try:
        until("the cluster", lambda: "Ctrl-C" in output.read_text() or script.poll() is not None)
        assert script.poll() is None, output.read_text()
        for name, pid, address, admin in re.findall(r"^(\S+) +(\d+) +(\S+) +(\S+)$", output.read_text(), re.MULTILINE):
            cluster.members[name] = Member(int(pid), address.removeprefix("http://"), admin)
        yield cluster
    finally:
        cluster.ctrl_c()
