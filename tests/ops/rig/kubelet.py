"""Stands in for a scheduler, a kubelet and kube-proxy, so that the real Deployment controller rolls real processes.

It enforces no limit, security context or network policy.
"""

import threading
from pathlib import Path

from .pod import Pod
from .programs import loopback_subnet, need, plaza
from .release import Release
from .services import Service


class Kubelet(threading.Thread):
    def __init__(self, release: Release, folder: Path) -> None:
        super().__init__(daemon=True)
        self.release, self.folder = release, folder
        self.names = {"plaza": plaza(), "redis": need("valkey-server", "redis-server")}
        self.subnet = loopback_subnet()
        self.pods: dict[str, Pod] = {}
        self.services: dict[str, Service] = {}
        self.closing = threading.Event()

    def live(self, role: str) -> list[Pod]:
        pods = list(self.pods.values())
        return [pod for pod in pods if pod.labels["app.kubernetes.io/component"] == role and not pod.deleted.is_set()]

    def faults(self) -> list[str]:
        """Crashes, failed liveness probes and stops that outlasted their grace period, since the last call."""
        return [f"{pod.name} {pod.faults.pop()}" for pod in list(self.pods.values()) for _ in list(pod.faults)]

    def run(self) -> None:
        while not self.closing.wait(0.4):
            # Pods are listed first, so that no pod starts before the Services that were made with it are known.
            pods = self.release.plane.call("GET", f"{self.release.path}/pods")["items"]
            self._route()
            for manifest in pods:
                uid, name = manifest["metadata"]["uid"], manifest["metadata"]["name"]
                if uid not in self.pods:
                    number = len(self.pods) + 1
                    folder = self.folder / f"{number}-{name}"
                    self.pods[uid] = Pod(self.release, manifest, f"{self.subnet}.{number}", folder, self.names)
                    self.pods[uid].start()
                if "deletionTimestamp" in manifest["metadata"]:
                    self.pods[uid].deleted.set()
            for uid in self.pods.keys() - {manifest["metadata"]["uid"] for manifest in pods}:
                self.pods[uid].abandoned.set()
                self.pods[uid].deleted.set()

    def close(self) -> None:
        self.closing.set()
        self.join()
        for pod in self.pods.values():
            pod.abandoned.set()
            pod.deleted.set()
        for pod in self.pods.values():
            pod.join()
        for service in self.services.values():
            service.close()

    def _route(self) -> None:
        for manifest in self.release.plane.call("GET", f"{self.release.path}/services")["items"]:
            name, selector, [port] = (
                manifest["metadata"]["name"],
                manifest["spec"]["selector"],
                manifest["spec"]["ports"],
            )
            if name not in self.services:
                self.services[name] = Service(manifest["spec"]["clusterIP"], port["port"])
                self.names[f"{name}:{port['port']}"] = self.services[name].address
            self.services[name].targets = [
                (pod.ip, pod.port(port["targetPort"]))
                for pod in self.pods.values()
                if selector.items() <= pod.labels.items() and pod.ready and not pod.deleted.is_set()
            ]
