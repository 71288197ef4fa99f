"""The chart, installed and running."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .control_plane import ControlPlane
from .crowd import crowd, keep_walking
from .kubelet import Kubelet
from .programs import Json, get_json, need, plaza, run
from .release import Release

SETTINGS = (
    # Shorter than the chart's, to keep the run short.
    "rollout.preStopSeconds=2,rollout.minReadySeconds=3,rollout.drainSeconds=15,test.duration=1s",
    # Port 80 would take root.
    "service.port=8000",
    "auth={guest,token},town.configMap=town-1,privateCa.configMap=ca,privateCa.key=roots.pem",
    "privacy.contact=$(PLAZA_SECRET) for $$5: a@example.com",
)


class Cluster:
    def __init__(self, kubelet: Kubelet) -> None:
        self.kubelet, self.release = kubelet, kubelet.release
        self.roots = kubelet.folder / "roots.pem"
        self.address = kubelet.services["plaza"].address

    def upgrade(self, *settings: str) -> None:
        self.release.set(*settings)
        self.release.settle()

    def names(self, role: str) -> set[str]:
        return {pod.name for pod in self.kubelet.live(role)}

    def views(self) -> list[Json]:
        return [get_json(f"{admin}/status") for admin in self.release.admins("gateway")]

    def town(self) -> Json:
        return get_json(f"http://{self.address}/v1/town")

    def test_log(self) -> str:
        """Of the last `helm test`."""
        return self.kubelet.live("test")[-1].log.read_text()

    @contextmanager
    def walking(self, rooms: int = 1) -> Iterator[Json]:
        with crowd(self.address, rooms) as report:
            keep_walking(self.release.admins("gateway"), 40 * rooms)
            yield report
            keep_walking(self.release.admins("gateway"), 40 * rooms)


def write_town(folder: Path, goodbye: str) -> None:
    """The built-in town, with another text for one line of its book."""
    run(plaza(), "town", "init", folder)
    book = folder / "town.toml"
    book.write_text(book.read_text().replace("Goodbye, everyone!", goodbye))


def _certify(folder: Path) -> None:
    """Makes a private CA, and its certificate for localhost."""
    new = (need("openssl"), "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256")
    run(*new, "-subj", "/CN=ca", "-keyout", "ca.key", "-out", "roots.pem", cwd=folder)
    signed = ("-CA", "roots.pem", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE")
    named = ("-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost")
    run(*new, *signed, *named, "-keyout", "tls.key", "-out", "tls.crt", cwd=folder)


@contextmanager
def install(plane: ControlPlane, folder: Path) -> Iterator[Cluster]:
    release = Release(plane)
    write_town(folder / "town", "What a fine day for a stroll.")
    run("tar", "-czf", folder / "town.tar.gz", "-C", folder / "town", ".")
    release.kubectl("create", "configmap", "town-1", f"--from-file={folder}/town.tar.gz")
    _certify(folder)
    release.kubectl("create", "configmap", "ca", f"--from-file={folder}/roots.pem")
    release.kubectl("create", "secret", "tls", "plaza-tls", f"--cert={folder}/tls.crt", f"--key={folder}/tls.key")

    kubelet = Kubelet(release, folder)
    kubelet.start()
    try:
        release.set(*SETTINGS)
        release.settle()
        yield Cluster(kubelet)
    finally:
        kubelet.close()
