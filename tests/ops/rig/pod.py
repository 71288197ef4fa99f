"""One pod, run as a local process from its spec.

Only what a container would supply is changed: the image becomes a local program, `[::]` the pod's own loopback
address, a mount a folder, and a Service's name its proxy.
"""

import base64
import re
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from . import volumes
from .programs import ENV, Json, get, running
from .release import Release


class Probe:
    def __init__(self, spec: Json, pod: "Pod", passing: bool) -> None:
        self.spec, self.pod, self.passing = spec, pod, passing or not spec
        self.failures, self.due = 0, 0.0

    def check(self) -> bool:
        if self.spec and time.monotonic() >= self.due:
            self.due = time.monotonic() + self.spec["periodSeconds"]
            try:
                self._ask(self.spec["timeoutSeconds"])
                self.failures, self.passing = 0, True
            except OSError:
                self.failures += 1
                self.passing &= self.failures < self.spec["failureThreshold"]
        return self.passing

    def _ask(self, seconds: int) -> None:
        if http := self.spec.get("httpGet"):
            get(f"http://{self.pod.ip}:{self.pod.port(http['port'])}{http['path']}", seconds)
        else:
            socket.create_connection((self.pod.ip, self.pod.port(self.spec["tcpSocket"]["port"])), seconds).close()


class Pod(threading.Thread):
    def __init__(self, release: Release, manifest: Json, ip: str, folder: Path, names: dict[str, str]) -> None:
        """`names` maps `plaza`, `redis`, each SERVICE:PORT and a town's image to what stands for it here."""
        super().__init__(name=manifest["metadata"]["name"], daemon=True)
        self.release, self.ip, self.folder, self.names = release, ip, folder, names
        self.labels, self.spec = manifest["metadata"]["labels"], manifest["spec"]
        [self.container] = self.spec["containers"]
        self.path = f"{release.path}/pods/{self.name}"
        self.log = folder / "log"
        self.ready = False
        self.deleted, self.abandoned = threading.Event(), threading.Event()
        self.process: subprocess.Popen[bytes] | None = None
        self.faults: list[str] = []
        self.call: Callable[..., Json] = release.plane.call
        folder.mkdir()

    def port(self, name: str) -> int:
        return int(next(port["containerPort"] for port in self.container["ports"] if port["name"] == name))

    def run(self) -> None:
        # A pod with no node is deleted at once, with no grace period.
        self.call("POST", f"{self.path}/binding", {"metadata": {"name": self.name}, "target": {"name": "local"}})
        self._mount()
        for container in self.spec.get("initContainers", []):
            with self._start(container) as process:
                if process.wait():
                    self.faults.append(f"{container['name']} failed: {self.log.read_text()}")
        while not self.deleted.is_set():
            status = self._live()
            if self.spec["restartPolicy"] == "Never":
                self._report("Failed" if status else "Succeeded", ready=False)
                self.deleted.wait()
            elif not self.abandoned.is_set() and (status or not self.deleted.is_set()):
                self.faults.append(f"ended with status {status}: {self.log.read_text()[-2000:]}")
                self.deleted.wait(1)
        if not self.abandoned.is_set():
            self.call("DELETE", self.path, {"gracePeriodSeconds": 0})

    def _live(self) -> int:
        """Runs the container once, and gives its exit status."""
        with self._start(self.container) as process:
            self.process = process
            readiness = Probe(self.container.get("readinessProbe"), self, passing=False)
            liveness = Probe(self.container.get("livenessProbe"), self, passing=True)
            self._report("Running", ready=False)
            while not self.deleted.wait(0.5) and process.poll() is None and liveness.check():
                self._mount()
                if readiness.check() != self.ready:
                    self._report("Running", readiness.passing)
            if self.deleted.is_set():
                self._end(process)
        if not self.deleted.is_set():
            self._report("Running", ready=False)
        return process.returncode

    def _end(self, process: subprocess.Popen[bytes]) -> None:
        deadline = time.monotonic() + self.spec["terminationGracePeriodSeconds"]
        if lifecycle := self.container.get("lifecycle"):
            self.abandoned.wait(lifecycle["preStop"]["sleep"]["seconds"])
        process.terminate()
        while process.poll() is None and time.monotonic() < deadline and not self.abandoned.wait(0.1):
            pass

    def _report(self, phase: str, ready: bool) -> None:
        self.ready = ready
        now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        condition = {"type": "Ready", "status": str(ready), "lastTransitionTime": now}
        status = {"phase": phase, "podIP": self.ip, "podIPs": [{"ip": self.ip}], "conditions": [condition]}
        self.call("PATCH", f"{self.path}/status", {"status": status})

    def _mount(self) -> None:
        for volume in self.spec.get("volumes", []):
            folder = self.folder / volume["name"]
            if (claim := volume.get("persistentVolumeClaim")) and not folder.is_symlink():
                (lasting := self.folder.with_name(claim["claimName"])).mkdir(exist_ok=True)
                folder.symlink_to(lasting)
            folder.mkdir(exist_ok=True)
            if source := volume.get("configMap"):
                config_map = self.call("GET", f"{self.release.path}/configmaps/{source['name']}")
                volumes.project(config_map, source.get("items"), folder)

    @contextmanager
    def _start(self, container: Json) -> Iterator[subprocess.Popen[bytes]]:
        env: dict[str, str] = {}
        for variable in container.get("env", []):
            source = variable.get("valueFrom")
            value = self._look_up(source) if source else _expand(variable.get("value", ""), env)
            if value is not None:
                env[variable["name"]] = value
        # The one container that relies on its image's entry point is Redis.
        program, *words = container.get("command", ["redis", "--bind", self.ip]) + container.get("args", [])
        words = [self._localise(_expand(word, env), container) for word in words]
        env = {name: self._localise(value, container) for name, value in env.items()}
        with running(self.names.get(program, program), *words, env=ENV | env, log=self.log) as process:
            yield process

    def _look_up(self, source: Json) -> str | None:
        if source.get("fieldRef", {}).get("fieldPath") == "status.podIP":
            return self.ip
        wanted = source["secretKeyRef"]
        data = self.call("GET", f"{self.release.path}/secrets/{wanted['name']}")["data"]
        if wanted.get("optional") and wanted["key"] not in data:
            return None
        return base64.b64decode(data[wanted["key"]]).decode()

    def _localise(self, text: str, container: Json) -> str:
        if packed := self.names.get(container["image"]):
            text = text.replace("/packed", packed)
        for mount in container.get("volumeMounts", []):
            text = re.sub(rf"(?<!\S){mount['mountPath']}\b", str(self.folder / mount["name"]), text)
        return re.sub(r"[-\w]+:\d+", lambda name: self.names.get(name[0], name[0]), text).replace("[::]", self.ip)


def _expand(text: str, env: dict[str, str]) -> str:
    return re.sub(r"\$\$|\$\((\w+)\)", lambda found: env.get(found[1], found[0]) if found[1] else "$", text)
