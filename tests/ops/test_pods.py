"""The runbook's procedures, on the chart's pods run as local processes, with collectors walking."""

import secrets
import signal
from pathlib import Path

import pytest

from rig.cluster import Cluster, write_town
from rig.crowd import keep_walking, total
from rig.programs import DIRECT, ENV, Json, free_port, get, get_json, plaza, run, until

MISMATCHES = 'plaza_link_failures_total{reason="mismatch"}'


def assert_sent_away_kindly(report: Json, rollouts: int) -> None:
    """Once each, or twice for one who lands on the other old gateway because its successor was slow to start."""
    assert 40 * rollouts <= report["reconnects"] < 80 * rollouts
    assert any("restarting" in reason for reason in report["reasons"])


def test_the_service_has_the_town_and_no_admin_route(cluster: Cluster) -> None:
    assert "What a fine day for a stroll." in [line["text"] for line in cluster.town()["lines"]]
    assert "$(PLAZA_SECRET) for $$5: a@example.com" in get(f"http://{cluster.address}/privacy")
    for route in ("metrics", "status", "healthz", "console", "v1/reports"):
        with pytest.raises(OSError, match="404"):
            get(f"http://{cluster.address}/{route}")


def test_helm_test_walks_bots_with_tokens(cluster: Cluster) -> None:
    assert "Succeeded" in cluster.release.helm("test", "plaza")
    assert "40 collectors" in cluster.test_log()


def test_nobody_notices_nodes_going_from_2_to_4_to_1(cluster: Cluster) -> None:
    release, gateways = cluster.release, cluster.names("gateway")
    cluster.upgrade("node.replicas=2")
    with cluster.walking(rooms=2) as report:
        cluster.upgrade("node.replicas=4")
        addresses = {f"{pod.ip}:7070" for pod in cluster.kubelet.live("node")}
        assert len(addresses) == 4
        until("4 links", lambda: all({node["address"] for node in v["nodes"]} == addresses for v in cluster.views()))

        # The node that stays is one without a room, so rooms must move.
        busy = {room["node"] for room in cluster.views()[0]["rooms"]}
        idle = next(pod for pod in cluster.kubelet.live("node") if f"{pod.ip}:7070" not in busy)
        release.kubectl("annotate", "pod", idle.name, "controller.kubernetes.io/pod-deletion-cost=1")
        cluster.upgrade("node.replicas=1")
        assert cluster.names("node") == {idle.name}
        until("2 rooms on one node", lambda: get_json(f"http://{idle.ip}:9090/status")["nodes"][0]["collectors"] == 80)
    assert total(release.admins("gateway"), 'plaza_room_move_seconds_count{kind="handover"}') >= 2
    assert (report["sockets_closed"], report["rosters"], report["deliveries_missed"]) == (0, 0, 0)
    assert cluster.names("gateway") == gateways
    cluster.upgrade("node.replicas=2")


def test_a_new_image_costs_a_reconnect_and_no_seat(cluster: Cluster) -> None:
    before = cluster.names("gateway") | cluster.names("node")
    with cluster.walking() as report:
        cluster.upgrade("image.tag=next")
    assert not before & (cluster.names("gateway") | cluster.names("node"))
    assert_sent_away_kindly(report, rollouts=1)
    assert (report["seats_lost"], report["seen_leaving"]) == (0, 0)


def test_a_retired_line_leaves_the_book_and_no_pod_restarts(cluster: Cluster) -> None:
    before, line = cluster.names("gateway") | cluster.names("node"), cluster.town()["lines"][0]["id"]
    cluster.upgrade(f"retiredLines={{{line}}}")
    for pod in cluster.kubelet.live("gateway"):
        url = f"http://{pod.ip}:8080/v1/town"
        until("the line to go", lambda: line not in [each["id"] for each in get_json(url)["lines"]])  # noqa: B023
    assert cluster.names("gateway") | cluster.names("node") == before


def test_the_link_key_is_rotated_in_three_steps_and_every_link_holds(cluster: Cluster) -> None:
    release = cluster.release
    old, new = release.keys()["PLAZA_LINK_KEY"], secrets.token_hex(24)
    with cluster.walking() as report:
        for keys in (f"{old},{new}", f"{new},{old}", new):
            release.set_key("PLAZA_LINK_KEY", keys)
            release.kubectl("rollout", "restart", "deploy/plaza-gateway", "deploy/plaza-node")
            release.settle()
            assert total(release.admins("gateway"), MISMATCHES) == 0
    assert_sent_away_kindly(report, rollouts=3)
    assert report["seats_lost"] == 0


def test_every_probe_passes_while_redis_is_frozen_and_play_goes_on(cluster: Cluster) -> None:
    [redis], release = cluster.kubelet.live("redis"), cluster.release
    admins = release.admins("gateway") + release.admins("node")
    assert redis.process
    redis.process.send_signal(signal.SIGSTOP)
    try:
        until("all to notice", lambda: total(admins, "plaza_redis_up") == 0)
        with cluster.walking() as report:
            for pod in cluster.kubelet.live("gateway") + cluster.kubelet.live("node"):
                for probe in ("livenessProbe", "readinessProbe"):
                    get(f"http://{pod.ip}:9090{pod.container[probe]['httpGet']['path']}")
    finally:
        redis.process.send_signal(signal.SIGCONT)
    assert report["sockets_closed"] == 0
    until("all to recover", lambda: total(admins, 'plaza_redis_up{use="nodes"}') == len(admins))


def test_the_old_town_plays_on_until_a_large_new_one_is_ready_which_costs_a_reconnect(
    cluster: Cluster, tmp_path: Path
) -> None:
    release, kubelet, before = cluster.release, cluster.kubelet, cluster.town()
    old, old_gateways = cluster.names("gateway") | cluster.names("node"), release.admins("gateway")
    write_town(tmp_path, "See you by the fountain.")
    # Readers of an image stop at its end, and noise doesn't compress.
    with (tmp_path / "tiles.png").open("ab") as image:
        image.write(secrets.token_bytes(2 << 20))
    kubelet.names["town:2"] = str(tmp_path)

    with cluster.walking() as report:
        # With no keys the new gateways link to the new nodes, but never turn ready.
        release.set("town.configMap=,town.image=town:2,seed=2", f"tokens.jwks=http://127.0.0.1:{free_port()}")
        new = until("new nodes", lambda: [pod for pod in kubelet.live("node") if pod.name not in old])[0]
        admin = [f"http://{new.ip}:9090"]
        until("a new gateway's link", lambda: total(admin, "plaza_linked_gateways"))
        # Two gateways dial twice a second at most, so this outlasts the node's wait, a probe and minReadySeconds.
        refused = total(admin, MISMATCHES)
        until("the old gateways to keep dialing", lambda: total(admin, MISMATCHES) > refused + 32)
        assert old <= cluster.names("gateway") | cluster.names("node")
        assert cluster.town()["version"] == before["version"]
        keep_walking(old_gateways, 40)
        cluster.upgrade("tokens.jwks=")

    assert not old & (cluster.names("gateway") | cluster.names("node"))
    assert "See you by the fountain." in [line["text"] for line in cluster.town()["lines"]]
    with DIRECT.open(f"http://{cluster.address}/v1/town/art/tiles.png") as answer:
        assert answer.read() == (tmp_path / "tiles.png").read_bytes()
    assert_sent_away_kindly(report, rollouts=1)


def test_a_ban_outlasts_the_loss_of_every_gateway_and_of_the_records_pod(cluster: Cluster) -> None:
    release = cluster.release
    cluster.upgrade("moderation.enabled=true", "moderation.reports=named", "privacy.name=Example Games")
    assert "Example Games" in get(f"http://{cluster.address}/privacy")
    env = ENV | {"PLAZA_ADMIN_KEY": release.keys()["PLAZA_ADMIN_KEY"]}
    run(plaza(), "admin", "--admin", release.admins("gateway")[0], "ban", "sub:pest", "--for", "1h", env=env)

    # Gateways would restore it, so they go first.
    release.kubectl("scale", "deploy/plaza-gateway", "--replicas=0")
    until("no gateway", lambda: not release.pods("gateway"))
    release.kubectl("delete", "pod", "-l", "app.kubernetes.io/component=records")
    release.kubectl("scale", "deploy/plaza-gateway", "--replicas=2")
    release.settle()
    assert "banned" in run(plaza(), "admin", "--admin", release.admins("gateway")[0], "find", "sub:pest", env=env)
