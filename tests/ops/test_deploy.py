"""The compose file, its proxy and the release script, as far as they run without a container engine."""

import hashlib
import json
import os
import re
import shutil
import signal
import tarfile
from pathlib import Path

import pytest
import yaml

from rig.crowd import crowd, keep_walking
from rig.local_cluster import local_cluster
from rig.programs import DEPLOY, ENV, Json, RefusedError, free_port, get, need, plaza, run, running, until
from rig.release import render

PAPERS = ["LICENSE-APACHE", "LICENSE-MIT", "README.md"]


def compose(*more: str, **env: str) -> Json:
    flags = ("--env-file", "/dev/null", *(f"--file={DEPLOY / name}" for name in ("compose.yaml", *more)))
    return json.loads(run(need("docker-compose"), *flags, "config", "--format", "json", env=ENV | env))["services"]


def test_compose_has_no_default_secret() -> None:
    with pytest.raises(RefusedError, match="PLAZA_SECRET"):
        compose(REDIS_PASSWORD="p")


def test_compose_uses_real_flags_and_files_and_scrapes_every_server() -> None:
    services = compose(PLAZA_SECRET="s", REDIS_PASSWORD="p")
    servers = {name: service for name, service in services.items() if "build" in service}
    assert [service["command"][0] for service in servers.values()] == ["gateway"] * 2 + ["node"] * 3
    for name, service in servers.items():
        role, *words = service["command"]
        known = set(re.findall(r"--[-a-z]+|PLAZA_\w+", run(plaza(), role, "--help")))
        assert {*words[::2], *service["environment"]} <= known
        assert role == "gateway" or words[-1] == f"{name}:7070"
    for service in services.values():
        assert all(Path(each["source"]).is_file() for each in service.get("volumes", []) if each["type"] == "bind")
        assert all(port["host_ip"] == "127.0.0.1" for port in service.get("ports", []))

    config = DEPLOY / "compose/prometheus.yml"
    run(need("promtool"), "check", "config", "--syntax-only", config)
    [job] = yaml.safe_load(config.read_text())["scrape_configs"]
    assert job["static_configs"][0]["targets"] == [f"{name}:9090" for name in servers]


@pytest.mark.parametrize("source", ["chart", "compose"])
def test_the_shipped_redis_has_a_password_and_keeps_no_copy(source: str, tmp_path: Path) -> None:
    if source == "chart":
        args = render()["Deployment/plaza-redis"]["spec"]["template"]["spec"]["containers"][0]["args"]
        args = [word.replace("$(REDIS_PASSWORD)", "sesame") for word in args]
    else:
        args = compose(PLAZA_SECRET="s", REDIS_PASSWORD="sesame")["redis"]["command"]
    port, log = str(free_port()), tmp_path / "log"
    cli = (need("valkey-cli", "redis-cli"), "-p", port)
    with running(need("valkey-server", "redis-server"), "--bind", "127.0.0.1", "--port", port, *args, log=log):
        until("Redis", lambda: "Ready to accept" in log.read_text())
        assert "NOAUTH" in run(*cli, "ping")
        for name, value in {"save": "", "appendonly": "no", "slowlog-log-slower-than": "-1"}.items():
            assert run(*cli, "-a", "sesame", "config", "get", name) == f"{name}\n{value}\n"


def moderated_compose() -> Json:
    keys = {"PLAZA_SECRET": "s", "REDIS_PASSWORD": "p", "PLAZA_ADMIN_KEY": "k", "RECORDS_REDIS_PASSWORD": "sesame"}
    return compose("compose.moderation.yaml", PLAZA_REPORTS="named", **keys)


def test_compose_moderates_every_gateway_with_real_variables() -> None:
    services, known = moderated_compose(), set(re.findall(r"PLAZA_\w+", run(plaza(), "gateway", "--help")))
    for name in ("gateway-1", "gateway-2"):
        env = services[name]["environment"]
        assert env.keys() <= known
        assert (env["PLAZA_REPORTS"], env["PLAZA_WEBHOOK_URL"]) == ("named", None)
        assert env["PLAZA_RECORDS_REDIS"] == "redis://:sesame@records:6379" != env["PLAZA_REDIS"]
    assert [port["host_ip"] for port in services["gateway-1"]["ports"]] == ["127.0.0.1"]


@pytest.mark.parametrize("source", ["chart", "compose"])
def test_the_shipped_redis_for_records_has_a_password_and_outlasts_a_kill(source: str, tmp_path: Path) -> None:
    if source == "chart":
        spec = render("moderation.enabled=true")["Deployment/plaza-records"]["spec"]["template"]["spec"]
        args = spec["containers"][0]["args"]
    else:
        args = moderated_compose()["records"]["command"]
    args = [{"$(RECORDS_REDIS_PASSWORD)": "sesame", "/data": tmp_path}.get(word, word) for word in args]
    port = str(free_port())
    cli = (need("valkey-cli", "redis-cli"), "-p", port)
    for count in (1, 2):
        log = tmp_path / f"log-{count}"
        with running(need("valkey-server", "redis-server"), "--bind", "127.0.0.1", "--port", port, *args, log=log):
            until("Redis", lambda: "Ready to accept" in log.read_text())  # noqa: B023
            assert "NOAUTH" in run(*cli, "ping")
            assert run(*cli, "-a", "sesame", "config", "get", "appendfsync") == "appendfsync\nalways\n"
            assert run(*cli, "-a", "sesame", "incr", "starts") == f"{count}\n"


def test_the_proxy_carries_sockets_and_logs_no_address(tmp_path: Path) -> None:
    nginx, address, log = need("nginx"), f"127.0.0.1:{free_port()}", tmp_path / "log"
    with local_cluster(tmp_path) as cluster:
        gateway = cluster.members["gateway-1"]
        config = (DEPLOY / "compose/nginx.conf").read_text().replace("/tmp/", f"{tmp_path}/")
        config = config.replace("listen 8080", f"listen {address}").replace("gateway:8080", gateway.address)
        (tmp_path / "nginx.conf").write_text(config)
        with running(
            nginx, "-c", tmp_path / "nginx.conf", "-e", "stderr", "-g", "daemon off; master_process off;", log=log
        ):
            until("the proxy", lambda: get(f"http://{address}/v1/town"))
            with crowd(address, rooms=1) as report:
                keep_walking([gateway.admin], 40)
            assert report["sockets_closed"] == 0
            os.kill(gateway.pid, signal.SIGKILL)
            until("its end", lambda: "gateway-1 has ended" in cluster.output.read_text())
            with pytest.raises(OSError, match="502"):
                get(f"http://{address}/")
    assert "127.0.0.1" not in log.read_text()


@pytest.fixture
def checkout(tmp_path: Path) -> Path:
    """The release script, with a cargo that hands over the binary under test in place of a release build."""
    root = tmp_path / "a checkout"
    (root / "deploy").mkdir(parents=True)
    shutil.copy(DEPLOY / "release", root / "deploy")
    for paper in PAPERS:
        (root / paper).write_text(paper)
    (root / "deploy/notices").write_text("#!/bin/sh\necho notices\n")
    (root / "deploy/notices").chmod(0o755)
    (root / "plaza").symlink_to(plaza())
    artifact = json.dumps({"executable": str(root / "plaza")}, separators=(",", ":"))
    (root / "cargo").write_text(
        f"#!/bin/sh\necho \"$PLAZA_REQUIRE_PAGE $*\" >asked\necho '{artifact}'\nexit ${{CARGO_STATUS:-0}}\n"
    )
    (root / "cargo").chmod(0o755)
    return root


def release(checkout: Path, **env: str) -> Path:
    env |= {"PATH": f"{checkout}:{ENV['PATH']}", "CARGO_BUILD_TARGET": "some-target"}
    return Path(run(checkout / "deploy/release", "out", env=env, cwd=checkout.parent).strip())


@pytest.mark.parametrize("tar", ["tar", "bsdtar"])
def test_the_release_archive_has_a_binary_that_runs_and_its_papers(tar: str, checkout: Path, tmp_path: Path) -> None:
    (checkout / "tar").symlink_to(need(tar))  # macOS's is bsdtar.
    archive, version = release(checkout), run(plaza(), "--version")
    name = f"plaza-{version.split()[1]}-some-target"
    assert archive == tmp_path / f"out/{name}.tar.gz"
    assert (checkout / "asked").read_text().startswith("1 build --release --locked -p plaza")
    assert Path(f"{archive}.sha256").read_text().split() == [
        hashlib.sha256(archive.read_bytes()).hexdigest(),
        archive.name,
    ]
    with tarfile.open(archive) as packed:
        assert sorted(packed.getnames()) == [name, *sorted(f"{name}/{file}" for file in [*PAPERS, "NOTICES", "plaza"])]
        assert {(each.uid, each.gid, each.uname, each.gname) for each in packed} == {(0, 0, "", "")}
    run("tar", "-xzf", archive, "-C", tmp_path)
    assert run(tmp_path / name / "plaza", "--version") == version


def test_the_notices_give_the_licence_of_what_is_linked_and_of_nothing_else() -> None:
    need("cargo")
    parts = run(DEPLOY / "notices", env=dict(os.environ)).split("\n======== ")[1:]
    notices = {part.split()[0]: part for part in parts}
    assert "Permission is hereby granted" in notices["tokio"]
    assert "Copyright" in notices["ring"]
    assert not notices.keys() & {"plaza", "plaza-world", "proptest", "serde_derive"}


def test_a_failed_build_or_a_missing_licence_leaves_no_archive(checkout: Path, tmp_path: Path) -> None:
    with pytest.raises(RefusedError):
        release(checkout, CARGO_STATUS="101")
    (checkout / "LICENSE-MIT").unlink()
    with pytest.raises(RefusedError, match="LICENSE-MIT is missing"):
        release(checkout)
    assert list((tmp_path / "out").iterdir()) == []
