"""Bots that walk while a test does something to the cluster."""

import json
import re
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager

from .programs import ENV, Json, get, plaza, until


def total(admins: list[str], series: str) -> float:
    """The sum of every series that starts so."""
    pattern = re.compile(rf"^{re.escape(series)}\S* (\S+)$", re.MULTILINE)
    return sum(float(value) for admin in admins for value in pattern.findall(get(f"{admin}/metrics")))


def keep_walking(admins: list[str], collectors: int) -> None:
    """Waits until these gateways have seated so many, and have seen them take a few steps more."""
    until(f"{collectors} collectors", lambda: total(admins, "plaza_collectors") == collectors)
    moves = total(admins, "plaza_moves_total")
    until("moves", lambda: total(admins, "plaza_moves_total") > moves + 6 * collectors)


@contextmanager
def crowd(address: str, rooms: int) -> Iterator[Json]:
    """Gives the load test's report, which is filled in at the end. It fails if a move was lost, or a room is amiss."""
    command = [plaza(), "loadtest", f"--url=ws://{address}/v1/plaza", f"--rooms={rooms}", "--duration=5m", "--json"]
    # Frames depend on the machine's speed.
    command.append("--screens=0")
    report: Json = {}
    with subprocess.Popen(command, env=ENV, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as bots:
        try:
            yield report
            bots.send_signal(signal.SIGINT)
            report |= json.loads(bots.communicate(timeout=60)[0])
        finally:
            bots.kill()
    print({name: value for name, value in report.items() if name != "timeline"})
    assert report["breaches"] == [], report["examples"]
    assert report["deliveries"] > 0
