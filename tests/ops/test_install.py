"""The chart against a real API server. Pods are admitted, and stay pending."""

import base64
from pathlib import Path

import pytest

from rig.control_plane import ControlPlane
from rig.programs import RefusedError, until
from rig.release import EVERYTHING, Release


@pytest.fixture
def release(plane: ControlPlane) -> Release:
    return Release(plane)


def await_pods(release: Release, **counts: int) -> None:
    until(f"pods: {counts}", lambda: {role: len(release.pods(role)) for role in counts} == counts)


def test_install_scale_uninstall_and_reinstall_keep_the_keys(release: Release) -> None:
    assert "plaza status" in release.set()
    await_pods(release, gateway=2, node=2, redis=1)
    keys, gateway = release.keys(), release.deployment("gateway")
    assert len(set(keys.values())) == 4

    release.set("node.replicas=5")
    await_pods(release, node=5)
    assert release.deployment("gateway")["metadata"]["generation"] == gateway["metadata"]["generation"]
    assert release.keys() == keys

    release.set_key("PLAZA_TOKEN_KEY", keys["PLAZA_TOKEN_KEY"][::-1])
    keys = release.keys()
    release.set("node.replicas=1")
    assert release.keys() == keys

    release.helm("uninstall", "plaza")
    await_pods(release, gateway=0, node=0, redis=0)
    kinds = "deploy,service,configmap,secret,pdb,networkpolicy"
    assert release.kubectl("get", kinds, "-o", "name").split() == ["secret/plaza"]
    release.set()
    assert release.keys() == keys


def test_every_option_installs_and_passes_the_restricted_level(release: Release) -> None:
    release.set(*EVERYTHING)
    await_pods(release, gateway=1, node=1, redis=1, records=1)
    assert len(base64.b64decode(release.keys()["PLAZA_WEBHOOK_KEY"].removeprefix("whsec_"), validate=True)) == 32
    for role in ("gateway", "node", "redis", "records"):
        spec = release.pods(role)[0]["spec"]
        for container in spec["containers"] + spec.get("initContainers", []):
            assert container["securityContext"]["readOnlyRootFilesystem"]
    with pytest.raises(RefusedError, match="violates PodSecurity"):
        release.kubectl("run", "careless", "--image=plaza")


def test_an_autoscaler_takes_over_the_count_and_keeps_it(release: Release) -> None:
    def replicas() -> int:
        return int(release.deployment("node")["spec"]["replicas"])

    release.set("node.replicas=4")
    release.set("node.autoscaling.enabled=true")
    assert replicas() == 4
    # An autoscaler writes to the same subresource.
    release.kubectl("scale", "deploy/plaza-node", "--replicas=7")
    release.set("image.tag=next")
    assert replicas() == 7
    assert "replicas: 7" not in release.helm("get", "manifest", "plaza")


def test_an_existing_secret_that_would_not_work_is_refused(release: Release) -> None:
    release.kubectl("create", "secret", "generic", "plaza", f"--from-literal=PLAZA_SECRET={'s' * 32}")
    with pytest.raises(RefusedError, match="has no REDIS_PASSWORD"):
        release.set("existingSecret=plaza")
    release.set_key("REDIS_PASSWORD", "a/b")
    with pytest.raises(RefusedError, match="goes into a URL"):
        release.set("existingSecret=plaza")
    release.set_key("REDIS_PASSWORD", "ab")
    assert "Back up" not in release.set("existingSecret=plaza")
    with pytest.raises(RefusedError, match="has no PLAZA_ADMIN_KEY"):
        release.set("moderation.enabled=true")


def test_a_towns_archive_is_required_and_a_new_one_rolls_the_pods(release: Release, tmp_path: Path) -> None:
    release.kubectl("create", "configmap", "town", "--from-literal=town.toml=")
    with pytest.raises(RefusedError, match=r"has no town\.tar\.gz"):
        release.set("town.configMap=town")
    templates = []
    for content in (b"\x1f\x8b first", b"\x1f\x8b second"):
        (tmp_path / "town.tar.gz").write_bytes(content)
        release.kubectl("delete", "configmap", "town")
        release.kubectl("create", "configmap", "town", f"--from-file={tmp_path}")
        release.set("town.configMap=town")
        templates.append(release.deployment("node")["spec"]["template"])
    assert templates[0] != templates[1]
