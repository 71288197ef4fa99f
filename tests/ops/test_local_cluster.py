"""deploy/local-cluster."""

import os
import re
import signal
import socket
from pathlib import Path

import pytest

from rig.local_cluster import local_cluster
from rig.programs import DEPLOY, ENV, RefusedError, get, get_json, need, plaza, run, running, until
from rig.release import render


def nodes(admin: str) -> set[str]:
    return {node["address"] for node in get_json(f"{admin}/status")["nodes"]}


def test_it_outlives_a_node_and_ctrl_c_stops_the_rest(tmp_path: Path) -> None:
    with local_cluster(tmp_path) as cluster:
        members, admins = cluster.members, cluster.admins("gateway")
        assert list(members) == ["redis", "node-1", "node-2", "node-3", "gateway-1", "gateway-2"]
        first, *others = (members[f"node-{n}"].address for n in (1, 2, 3))
        assert [nodes(admin) for admin in admins] == [{first, *others}] * 2

        os.kill(members["node-1"].pid, signal.SIGKILL)
        until("word of the node", lambda: "node-1 has ended" in cluster.output.read_text())
        until("two nodes", lambda: [nodes(admin) for admin in admins] == [set(others)] * 2)
        assert "townspeople" in get(f"http://{members['gateway-2'].address}/v1/quiet")

        [adding] = re.findall(r"Add a node: +\((.*)\)", cluster.output.read_text())
        with running("bash", "-c", adding.replace("&& ", "&& exec "), log=tmp_path / "added"):
            until("a third node", lambda: len(nodes(admins[0])) == 3)

        os.kill(members["node-2"].pid, signal.SIGSTOP)
        assert cluster.ctrl_c() == 0
    assert [name for name, member in members.items() if Path(f"/proc/{member.pid}").exists()] == []
    assert list(tmp_path.glob("plaza-cluster.*")) == []


def test_a_node_is_reached_at_the_ipv6_address_that_the_chart_would_advertise(tmp_path: Path) -> None:
    try:
        with socket.create_server(("::1", 0), family=socket.AF_INET6) as held:
            port = held.getsockname()[1]
    except OSError:
        pytest.skip("left out: this machine has no IPv6 loopback")
    variables = render()["Deployment/plaza-node"]["spec"]["template"]["spec"]["containers"][0]["env"]
    [template] = (each["value"] for each in variables if each["name"] == "PLAZA_ADVERTISE")
    env = ENV | {"PLAZA_ADVERTISE": template.replace("$(POD_IP)", "::1").replace("7070", str(port))}
    with local_cluster(tmp_path) as cluster:
        [keys] = tmp_path.glob("plaza-cluster.*/env")
        node = (plaza(), "node", f"--listen=[::1]:{port}", "--admin-listen=[::1]:0")
        with running("bash", "-c", '. "$0" && exec "$@"', keys, *node, env=env, log=tmp_path / "added"):
            until("the node", lambda: f"[::1]:{port}" in nodes(cluster.admins("gateway")[0]))


def test_a_port_in_use_is_named_and_nothing_is_left(tmp_path: Path) -> None:
    need("redis-server", "valkey-server")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(RefusedError, match=f"gateway-1 did not start.*127.0.0.1:{port}"):
            run(
                DEPLOY / "local-cluster", "--port", str(port), env=ENV | {"PLAZA_BIN": plaza(), "TMPDIR": str(tmp_path)}
            )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "words", [["--port", "eighty"], ["--port", "70000"], ["--port"], ["--nodes", "4"]], ids=" ".join
)
def test_bad_arguments_are_refused(words: list[str]) -> None:
    with pytest.raises(RefusedError, match="--port"):
        run(DEPLOY / "local-cluster", *words)
