"""The chart's HTTPRoute and Ingress under a real Traefik, with TLS from a private CA."""

import json
import ssl
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPSConnection
from pathlib import Path
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import pytest

from rig.cluster import Cluster
from rig.programs import ENV, RefusedError, plaza, run, until
from rig.release import ROUTE
from rig.traefik import traefik


@dataclass
class Front:
    url: str
    tls: ssl.SSLContext
    access_log: Path

    def lands_at(self, path: str) -> str:
        opener = build_opener(ProxyHandler({}), HTTPSHandler(context=self.tls))
        with opener.open(self.url + path, timeout=10) as answer:
            return str(answer.url.removeprefix(self.url))

    def status_of_upgrade(self, path: str) -> int:
        headers = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        with closing(HTTPSConnection(self.url.removeprefix("https://"), context=self.tls, timeout=10)) as connection:
            connection.request("GET", path, headers=headers | {"Sec-WebSocket-Key": "A" * 22 + "=="})
            return connection.getresponse().status


@pytest.fixture(scope="module")
def front(installed: Cluster, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Front]:
    folder = tmp_path_factory.mktemp("traefik")
    with traefik(installed.release, folder) as url:
        yield Front(url, ssl.create_default_context(cafile=installed.roots), folder / "access")
    installed.release.set("test.url=")


def test_helm_test_walks_a_room_under_a_prefix_and_fails_once_upgrades_are_dropped(
    cluster: Cluster, front: Front
) -> None:
    release = cluster.release
    notes = release.set(*ROUTE, "httpRoute.hostnames={localhost},httpRoute.path=/town", f"test.url={front.url}/town")
    assert "localhost/town/" in notes
    assert until("the route", lambda: front.lands_at("/town")) == "/town/"
    for path in ("/v1/town", "/town/console", "/town/v1/reports", "/town/metrics"):
        with pytest.raises(OSError, match="404"):
            front.lands_at(path)
    assert "Succeeded" in release.helm("test", "plaza")
    assert "40 collectors" in cluster.test_log()
    until("the sockets in the access log", lambda: front.access_log.read_text().count("GET /town/v1/plaza ") >= 40)

    drop = {"type": "RequestHeaderModifier", "requestHeaderModifier": {"remove": ["Upgrade"]}}
    patch = [{"op": "add", "path": "/spec/rules/0/filters/-", "value": drop}]
    release.kubectl("patch", "httproute", "plaza", "--type=json", "-p", json.dumps(patch))
    until("Traefik to drop upgrades", lambda: front.status_of_upgrade("/town/v1/plaza") == 426)
    with pytest.raises(RefusedError, match="plaza-test failed"):
        release.helm("test", "plaza")
    assert "426" in cluster.test_log()
    assert front.lands_at("/town/v1/town")


def test_the_ingress_carries_sockets_and_logs_none(cluster: Cluster, front: Front, tmp_path: Path) -> None:
    cluster.release.set("httpRoute.enabled=false,ingress.enabled=true,ingress.host=localhost")
    until("the Ingress", lambda: front.lands_at("/v1/quiet"))
    # The chart's two variables add up: here the CA is among the system's roots, and the private file has no use.
    (tmp_path / "ca-certificates.crt").write_bytes(cluster.roots.read_bytes())
    env = ENV | {"SSL_CERT_FILE": "/dev/null", "SSL_CERT_DIR": str(tmp_path)}
    assert "40 collectors" in run(plaza(), "loadtest", f"--url={front.url}", "--duration=1s", "--max-closed=0", env=env)
    assert "GET /v1/plaza" not in front.access_log.read_text()
