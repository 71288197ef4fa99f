"""A real Traefik, which reads one namespace's routes from the API server and ends TLS."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from .programs import Json, free_port, need, running, until
from .release import Release

GROUP = "gateway.networking.k8s.io"
# Traefik waits until it can list every one of these.
KINDS = {
    "GatewayClass": "gatewayclasses",
    "Gateway": "gateways",
    "HTTPRoute": "httproutes",
    "GRPCRoute": "grpcroutes",
    "TLSRoute": "tlsroutes",
    "ReferenceGrant": "referencegrants",
    "BackendTLSPolicy": "backendtlspolicies",
}


def _definition(kind: str, plural: str) -> Json:
    """It has no schema, so the API server neither checks an object of this kind nor fills in its defaults."""
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    versions: Json = [
        {"name": name, "served": True, "storage": name == "v1", "schema": schema, "subresources": {"status": {}}}
        for name in ("v1", "v1beta1")
    ]
    scope = "Cluster" if kind == "GatewayClass" else "Namespaced"
    return {
        "metadata": {"name": f"{plural}.{GROUP}", "annotations": {"api-approved.kubernetes.io": "unapproved"}},
        "spec": {"group": GROUP, "scope": scope, "names": {"kind": kind, "plural": plural}, "versions": versions},
    }


def _add_gateway(release: Release, port: int) -> None:
    for kind, plural in KINDS.items():
        definitions = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
        release.plane.call("POST", definitions, _definition(kind, plural))
    certificate = {"group": "", "kind": "Secret", "name": "plaza-tls"}
    listener = {"name": "https", "protocol": "HTTPS", "port": port, "tls": {"certificateRefs": [certificate]}}
    listener["allowedRoutes"] = {"namespaces": {"from": "Same"}}
    for path, kind, spec in [
        ("gatewayclasses", "GatewayClass", {"controllerName": "traefik.io/gateway-controller"}),
        (
            f"namespaces/{release.namespace}/gateways",
            "Gateway",
            {"gatewayClassName": "public", "listeners": [listener]},
        ),
    ]:
        body = {"apiVersion": f"{GROUP}/v1", "kind": kind, "metadata": {"name": "public"}, "spec": spec}
        until(f"a {kind}", partial(release.plane.call, "POST", f"/apis/{GROUP}/v1/{path}", body))


@contextmanager
def traefik(release: Release, folder: Path) -> Iterator[str]:
    """Gives its address. It is the Gateway `public`, and its access log is `folder/access`."""
    program, port = need("traefik"), free_port()
    _add_gateway(release, port)
    # No endpoint may be on loopback, so it goes through the Service's own address.
    provider = {"namespaces": [release.namespace], "nativeLBByDefault": True}
    config = {
        "global": {"checkNewVersion": False, "sendAnonymousUsage": False},
        "entryPoints": {"https": {"address": f"127.0.0.1:{port}", "http": {"tls": {}}}},
        "providers": {
            "providersThrottleDuration": "50ms",
            "kubernetesGateway": provider,
            "kubernetesIngress": provider,
        },
        "accessLog": {"filePath": str(folder / "access")},
    }
    (folder / "traefik.yaml").write_text(json.dumps(config))
    with running(program, "--configFile=traefik.yaml", env=release.plane.env, log=folder / "log"):
        yield f"https://localhost:{port}"
