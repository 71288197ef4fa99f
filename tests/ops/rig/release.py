"""The chart, rendered or installed."""

import base64
import json
import secrets
from pathlib import Path

import yaml

from .control_plane import ControlPlane
from .programs import CHART, Json, need, run, until

EVERYTHING = (
    "auth={token}",
    "zones={Europe/London,Etc/GMT+5}",
    "retiredLines={101,102}",
    "town.configMap=town-1",
    "image.pullSecrets={registry}",
    "gateway.autoscaling.enabled=true,gateway.nodeSelector.pool=edge,gateway.podLabels.team=town",
    "node.autoscaling.enabled=true,node.threads=2,node.podAnnotations.note=rooms",
    "node.extraEnv[0].name=TZ,node.extraEnv[0].value=UTC",
    "node.tolerations[0].operator=Exists",
    "ingress.enabled=true,ingress.host=plaza.example.com,ingress.className=nginx",
    "service.type=LoadBalancer",
    "monitoring.dashboard=true",
    "moderation.enabled=true,moderation.reports=named,moderation.webhookUrl=https://game.example.com/hook",
    "moderation.redis.storageClass=fast,privacy.name=Example Games",
    "privacy.address=1 Example Road,privacy.phone=555 0100,privacy.email=a@example.com,privacy.contact=Ask us",
    "tokens.jwks=/own/keys.json,tokens.issuer=game,tokens.audience=plaza,tokens.requireAge=true",
    "beatMs=75,frameAncestors={self},privateCa.secret=ca,gateway.page=/own",
    "gateway.extraVolumes[0].name=own,gateway.extraVolumes[0].configMap.name=own",
    "gateway.extraVolumeMounts[0].name=own,gateway.extraVolumeMounts[0].mountPath=/own",
)
# These need the Gateway API's and the Prometheus Operator's resource definitions to install.
ROUTE = ("httpRoute.enabled=true,httpRoute.parentRefs[0].name=public",)
MONITORING = (
    "monitoring.podMonitor=true,monitoring.alerts=true,monitoring.dashboard=true",
    "monitoring.labels.release=prometheus",
)


def render(*settings: str, values: Json = None, name: str = "plaza", chart: Path = CHART) -> dict[str, Json]:
    """The chart's objects, by KIND/NAME."""
    flags = (f"--set={setting}" for setting in settings)
    text = run(need("helm"), "template", name, chart, "-f-", *flags, stdin=json.dumps(values or {}))
    return {f"{each['kind']}/{each['metadata']['name']}": each for each in yaml.safe_load_all(text) if each}


class Release:
    """A release named plaza, in a new namespace that admits only `restricted` pods."""

    def __init__(self, plane: ControlPlane) -> None:
        self.plane = plane
        self.namespace = f"test-{secrets.token_hex(4)}"
        self.path = f"/api/v1/namespaces/{self.namespace}"
        self._helm, self._kubectl = need("helm"), need("kubectl")
        labels = {"pod-security.kubernetes.io/enforce": "restricted"}
        plane.call("POST", "/api/v1/namespaces", {"metadata": {"name": self.namespace, "labels": labels}})
        until("a service account", lambda: plane.call("GET", f"{self.path}/serviceaccounts/default"))

    def helm(self, *words: str | Path) -> str:
        return run(self._helm, "-n", self.namespace, *words, env=self.plane.env)

    def kubectl(self, *words: str) -> str:
        return run(self._kubectl, "-n", self.namespace, *words, env=self.plane.env)

    def set(self, *settings: str) -> str:
        flags = (f"--set={setting}" for setting in settings)
        return self.helm("upgrade", "--install", "--reset-then-reuse-values", "plaza", CHART, *flags)

    def deployment(self, role: str) -> Json:
        return self.plane.call("GET", f"/apis/apps/v1/namespaces/{self.namespace}/deployments/plaza-{role}")

    def pods(self, role: str) -> list[Json]:
        return list(
            self.plane.call("GET", f"{self.path}/pods?labelSelector=app.kubernetes.io/component={role}")["items"]
        )

    def keys(self) -> dict[str, str]:
        data = self.plane.call("GET", f"{self.path}/secrets/plaza")["data"]
        return {name: base64.b64decode(value).decode() for name, value in data.items()}

    def set_key(self, name: str, value: str) -> None:
        self.kubectl("patch", "secret", "plaza", "-p", json.dumps({"stringData": {name: value}}))

    def admins(self, role: str) -> list[str]:
        return [f"http://{pod['status']['podIP']}:9090" for pod in self.pods(role) if "podIP" in pod["status"]]

    def settle(self) -> None:
        """Waits until the rollout is over and the old pods have ended."""

        def settled(role: str) -> bool:
            deployment = self.deployment(role)
            status, wanted = deployment["status"], deployment["spec"]["replicas"]
            counts = {status.get("updatedReplicas"), status.get("availableReplicas"), len(self.pods(role))}
            return status.get("observedGeneration") == deployment["metadata"]["generation"] and counts == {wanted}

        until("the rollout", lambda: all(map(settled, ("node", "gateway", "redis"))), pause=0.5)
