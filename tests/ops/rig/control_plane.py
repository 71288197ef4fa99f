"""A real API server and its controllers, on loopback."""

import json
import secrets
import ssl
import urllib.request
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from .programs import ENV, Json, free_port, loopback_subnet, need, run, running, until

CONTROLLERS = "deployment,replicaset,serviceaccount,disruption,garbagecollector"


class ControlPlane:
    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.token = secrets.token_hex()
        self.certificate = folder / "apiserver.crt"
        self.env = ENV | {"HOME": str(folder), "KUBECONFIG": str(folder / "kubeconfig")}

    def call(self, method: str, path: str, body: Json = None) -> Json:
        kind = "application/merge-patch+json" if method == "PATCH" else "application/json"
        request = urllib.request.Request(
            self.url + path,
            method=method,
            data=None if body is None else json.dumps(body).encode(),
            headers={"Authorization": f"Bearer {self.token}", "Content-Type": kind},
        )
        with self._opener.open(request, timeout=30) as answer:
            return json.load(answer)

    @cached_property
    def _opener(self) -> urllib.request.OpenerDirector:
        tls = urllib.request.HTTPSHandler(context=ssl.create_default_context(cafile=self.certificate))
        return urllib.request.build_opener(urllib.request.ProxyHandler({}), tls)

    def kubeconfig(self) -> Json:
        cluster = {"server": self.url, "certificate-authority": str(self.certificate)}
        return {
            "clusters": [{"name": "test", "cluster": cluster}],
            "users": [{"name": "test", "user": {"token": self.token}}],
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
            "current-context": "test",
        }


@contextmanager
def control_plane(folder: Path) -> Iterator[ControlPlane]:
    etcd, api_server, controllers = need("etcd"), need("kube-apiserver"), need("kube-controller-manager")
    plane = ControlPlane(folder)
    clients, peers = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    run(need("openssl"), "genrsa", "-out", folder / "accounts.key", "2048")
    (folder / "tokens").write_text(f"{plane.token},tester,tester,system:masters\n")
    (folder / "kubeconfig").write_text(json.dumps(plane.kubeconfig()))
    (folder / "kubeconfig").chmod(0o600)

    with ExitStack() as stack:

        def start(program: str, flags: dict[str, object]) -> None:
            words = (f"--{flag}={value}" for flag, value in flags.items())
            stack.enter_context(running(program, *words, log=folder / f"{Path(program).name}.log"))

        start(
            etcd,
            {
                "listen-client-urls": clients,
                "advertise-client-urls": clients,
                "listen-peer-urls": peers,
                "unsafe-no-fsync": "true",
            },
        )
        start(
            api_server,
            {
                "etcd-servers": clients,
                "bind-address": "127.0.0.1",
                "advertise-address": "127.0.0.1",
                "secure-port": plane.port,
                "cert-dir": folder,
                "token-auth-file": "tokens",
                "authorization-mode": "RBAC",
                "endpoint-reconciler-type": "none",
                "service-cluster-ip-range": f"{loopback_subnet()}.0/24",
                "service-account-issuer": plane.url,
                "service-account-key-file": "accounts.key",
                "service-account-signing-key-file": "accounts.key",
            },
        )
        until(f"the API server, whose logs are in {folder}", lambda: plane.call("GET", "/api/v1/namespaces/default"))
        start(
            controllers,
            {"kubeconfig": "kubeconfig", "controllers": CONTROLLERS, "secure-port": 0, "leader-elect": "false"},
        )
        until("the controllers", lambda: plane.call("GET", "/api/v1/namespaces/default/serviceaccounts/default"))
        yield plane
