"""What the chart renders, with no cluster."""

import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest
import yaml

from rig.programs import CHART, ROOT, Json, RefusedError, need, plaza, run
from rig.release import EVERYTHING, MONITORING, ROUTE, render

ROLES = ("gateway", "node")


def pod(objects: dict[str, Json], role: str) -> Json:
    return objects[f"Deployment/plaza-{role}"]["spec"]["template"]


def env(objects: dict[str, Json], role: str) -> dict[str, Json]:
    variables = pod(objects, role)["spec"]["containers"][0]["env"]
    return {each["name"]: each.get("value", each.get("valueFrom")) for each in variables}


def selects(selector: Json, labels: dict[str, str]) -> bool:
    listed = all(labels.get(each["key"]) in each["values"] for each in selector.get("matchExpressions", []))
    return listed and selector["matchLabels"].items() <= labels.items()


@pytest.mark.parametrize("settings", [(), EVERYTHING + MONITORING + ROUTE], ids=["default", "everything"])
def test_helm_lint_passes(settings: tuple[str, ...]) -> None:
    assert "0 chart(s) failed" in run(need("helm"), "lint", "--strict", CHART, *(f"--set={each}" for each in settings))


def test_the_chart_deploys_this_version() -> None:
    version = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == version


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ("nodes.replicas=3", "nodes"),
        ("node.replica=3", "replica"),
        ("node.replicas=0", "node/replicas"),
        ("gateway.replicas=two", "gateway/replicas"),
        ("gateway.resources.request.cpu=1", "request"),
        ("gateway.resources.limits.memory=1GB", "memory"),
        ("seed=-1", "seed"),
        ("zones={europe/london}", "zones"),
        ("zones={UTC,UTC}", "zones"),
        ("retiredLines={hello}", "retiredLines"),
        ("auth={anyone}", "auth"),
        ("tokens.jwks=https://id.example.com/keys", "until auth has token"),
        ("redis.url=redis.example.com", "redis/url"),
        ("redis.url=redis://:$(REDIS_PASSWORD)@redis.example.com", "existingSecret"),
        ("moderation.reports=named", "moderation.enabled"),
        ("moderation.enabled=true,moderation.reportDays=0", "reportDays"),
        ("moderation.enabled=true,moderation.redis.url=redis://:sesame@example.com", "RECORDS_REDIS_PASSWORD"),
        ("moderation.enabled=true,moderation.redis.url=redis://:$(RECORDS_REDIS_PASSWORD)@a", "existingSecret"),
        ("ingress.host=https://example.com", "ingress/host"),
        ("existingSecret=k,redis.url=redis+sentinel://:$(REDIS_PASSWORD)@a/m?sentinel_password=sesame", "would show"),
        ("moderation.enabled=true,moderation.redis.url=redis+sentinel://a/m?sentinel_password=sesame", "RECORDS_"),
        ("httpRoute.enabled=true", "must name a Gateway"),
        ("httpRoute.parentRefs[0].name=public,httpRoute.parentRefs[0].section=https", "section"),
        ("httpRoute.path=town", "httpRoute/path"),
        ("test.url=plaza.example.com", "test/url"),
        ("town.image=town", "town/image"),
        ("town.image=town:2,town.configMap=town-1", "both set"),
        ("privateCa.secret=ca,privateCa.configMap=ca", "not both"),
        ("rollout.maxSurge=0", "maxSurge"),
        ("rollout.drainSeconds=3", "drainSeconds"),
        ("node.autoscaling.enabled=true,node.autoscaling.minReplicas=11", "above maxReplicas"),
        ("node.autoscaling.enabled=true,node.resources.requests.cpu=null", "requests.cpu"),
    ],
)
def test_a_typo_or_nonsense_is_refused_by_name(setting: str, named: str) -> None:
    with pytest.raises(RefusedError) as refusal:
        render(setting)
    assert named in str(refusal.value).replace(".", "/") + str(refusal.value)


def test_the_gateways_autoscaler_can_follow_shedding() -> None:
    scaled = "gateway.autoscaling.enabled=true"
    for settings, wanted in [(scaled, []), (f"{scaled},gateway.scaleOnShedding=true", ["plaza_shedding"])]:
        metrics = render(settings)["HorizontalPodAutoscaler/plaza-gateway"]["spec"]["metrics"]
        assert [metric["pods"]["metric"]["name"] for metric in metrics if "pods" in metric] == wanted


def test_every_variable_of_a_gateway_and_a_node_has_a_value() -> None:
    objects = render(*EVERYTHING)
    for role in ROLES:
        known = set(re.findall(r"\[env: (\w+)", run(plaza(), role, "--help")))
        # The chart gives the secret as a variable.
        assert known - env(objects, role).keys() == {"PLAZA_SECRET_FILE"}


def test_the_first_releases_values_keep_their_meaning(tmp_path: Path) -> None:
    """They take the place of the defaults, as with `helm upgrade --reuse-values`."""
    chart = shutil.copytree(CHART, tmp_path / "plaza")
    shutil.copy(Path(__file__).with_name("values-1.yaml"), chart / "values.yaml")
    settings = (
        "existingSecret=keys,ingress.enabled=true,town.configMap=town-1",
        "node.extraEnv[0].name=PLAZA_BEAT_MS,node.extraEnv[0].value=slow",
        *MONITORING,
    )
    objects = render(*settings, chart=chart)
    assert objects == render(*settings)
    # The API server refuses a variable that is there twice.
    assert json.dumps(objects).count("PLAZA_BEAT_MS") == 1


def test_a_private_ca_reaches_every_pod_that_dials_out_without_its_key() -> None:
    objects = render("privateCa.secret=ca")
    for spec in [*(pod(objects, role)["spec"] for role in ROLES), objects["Pod/plaza-test"]["spec"]]:
        [container] = spec["containers"]
        variables = {each["name"]: each.get("value") for each in container["env"]}
        [volume] = (each for each in spec["volumes"] if "secret" in each)
        [mount] = (each for each in container["volumeMounts"] if each["name"] == volume["name"])
        [item] = volume["secret"]["items"]
        assert (volume["secret"]["secretName"], item["key"]) == ("ca", "ca.crt")
        assert variables["SSL_CERT_FILE"] == f"{mount['mountPath']}/{item['path']}"
        assert variables["SSL_CERT_DIR"] == "/etc/ssl/certs"


def test_no_service_and_so_no_route_leads_to_the_admin_port() -> None:
    services = [each for each in render(*EVERYTHING, *ROUTE).values() if each["kind"] == "Service"]
    assert {port["targetPort"] for each in services for port in each["spec"]["ports"]} == {"http", "redis"}


def test_a_route_at_the_root_rewrites_nothing_and_asks_for_websockets() -> None:
    objects = render(*ROUTE)
    [rule] = objects["HTTPRoute/plaza"]["spec"]["rules"]
    assert (rule["matches"], rule.get("filters")) == ([{"path": {"type": "PathPrefix", "value": "/"}}], None)
    assert objects["Service/plaza"]["spec"]["ports"][0]["appProtocol"] == "kubernetes.io/ws"


def test_large_numbers_in_a_values_file_stay_whole() -> None:
    objects = render(values={"seed": 20270113000, "retiredLines": [7, 4000000], "gateway": {"maxSockets": 1000000}})
    assert env(objects, "node")["PLAZA_SEED"] == "20270113000"
    assert env(objects, "gateway")["PLAZA_MAX_SOCKETS"] == "1000000"
    assert objects["ConfigMap/plaza-retired"]["data"] == {"lines": "7\n4000000\n"}


def test_a_pod_has_time_to_pause_and_drain() -> None:
    objects = render("rollout.drainSeconds=100", "rollout.preStopSeconds=30")
    for role in ROLES:
        spec = pod(objects, role)["spec"]
        assert spec["containers"][0]["lifecycle"]["preStop"]["sleep"]["seconds"] == 30
        assert env(objects, role)["PLAZA_DRAIN_SECS"] == "100"
        assert spec["terminationGracePeriodSeconds"] > 130
        assert objects[f"Deployment/plaza-{role}"]["spec"]["strategy"]["rollingUpdate"]["maxUnavailable"] == 0


@pytest.mark.parametrize(
    ("setting", "rolled"),
    [
        ("retiredLines={101}", ()),
        ("node.replicas=9", ()),
        ("ingress.enabled=true", ()),
        (*ROUTE, ()),
        ("privacy.contact=a@example.com", ("gateway",)),
        ("auth={token}", ("gateway",)),
        ("moderation.enabled=true", ("gateway",)),
        ("frameAncestors={self,https://*.example.com:8443}", ("gateway",)),
        ("node.threads=2", ("node",)),
        ("seed=2", ROLES),
        ("zones={UTC,Asia/Tokyo}", ROLES),
        ("town.configMap=town-2", ROLES),
        ("town.image=town:2", ROLES),
        ("privateCa.secret=ca", ROLES),
        ("redis.url=redis://:second@redis.example.com", ROLES),
    ],
)
def test_a_change_rolls_only_the_pods_that_need_it(setting: str, rolled: tuple[str, ...]) -> None:
    url = "redis.url=redis://:first@redis.example.com"
    before, after = render(url), render(url, setting)
    assert tuple(role for role in ROLES if pod(before, role) != pod(after, role)) == rolled


def test_with_an_existing_secret_every_rendering_is_the_same() -> None:
    objects = render("existingSecret=keys")
    assert objects == render("existingSecret=keys")
    assert not [name for name in objects if name.startswith("Secret/")]


@pytest.mark.parametrize("url", ["rediss://:sesame@a", "redis+sentinel://a/main?sentinel_password=sesame"])
def test_an_outside_redis_replaces_the_bundled_one_and_its_password_stays_in_a_secret(url: str) -> None:
    objects = render(f"redis.url={url}")
    assert [name for name in objects if "redis" in name] == ["Secret/plaza-redis"]
    assert "sesame" not in json.dumps(objects)
    assert env(objects, "node")["PLAZA_REDIS"] == {"secretKeyRef": {"name": "plaza-redis", "key": "PLAZA_REDIS"}}


@pytest.mark.parametrize(
    ("url", "keys"),
    [
        ("rediss+cluster://plaza:$({}_PASSWORD)@a:6379,b:6379", ["{}_PASSWORD"]),
        ("redis+sentinel://a:26379,b:26379/main", []),
        (
            "rediss+sentinel://:$({0}_PASSWORD)@a:26379,b:26379/main/1?sentinel_password=$({0}_SENTINEL_PASSWORD)",
            ["{}_PASSWORD", "{}_SENTINEL_PASSWORD"],
        ),
    ],
)
def test_sentinel_and_cluster_urls_reach_the_pods_whole_and_no_policy_is_in_the_way(url: str, keys: list[str]) -> None:
    moderation = {"enabled": True, "redis": {"url": url.format("RECORDS_REDIS")}}
    objects = render(values={"existingSecret": "keys", "redis": {"url": url.format("REDIS")}, "moderation": moderation})
    for role, prefix in [("node", "REDIS"), ("gateway", "REDIS"), ("gateway", "RECORDS_REDIS")]:
        variables = env(objects, role)
        assert variables[f"PLAZA_{prefix}"] == url.format(prefix)
        # A variable is expanded only in those that follow it.
        before = list(variables)[: list(variables).index(f"PLAZA_{prefix}")]
        assert [name for name in before if name.startswith(prefix)] == [key.format(prefix) for key in keys]
    policies = [each["spec"] for each in objects.values() if each["kind"] == "NetworkPolicy"]
    assert [policy["policyTypes"] for policy in policies] == [["Ingress"]] * 2


def test_records_get_a_redis_and_a_disk_only_with_moderation() -> None:
    def added(*settings: str) -> set[str]:
        return {name.split("/")[0] for name in render(*settings) if "records" in name}

    assert added() == added("moderation=null") == set()
    assert added("moderation.enabled=true") == {"Deployment", "Service", "PersistentVolumeClaim", "NetworkPolicy"}
    assert added("moderation.enabled=true,moderation.redis.url=redis://records.example.com") == set()
    objects = render(*EVERYTHING)
    assert "@plaza-records:" in env(objects, "gateway")["PLAZA_RECORDS_REDIS"]
    assert not env(objects, "node").keys() & {"PLAZA_ADMIN_KEY", "PLAZA_WEBHOOK_KEY", "RECORDS_REDIS_PASSWORD"}


def test_a_lost_token_key_stops_a_gateway_and_lets_no_guest_in() -> None:
    objects = render("auth={token}")
    assert env(objects, "gateway")["PLAZA_AUTH"] == "token"
    assert "optional" not in env(objects, "gateway")["PLAZA_TOKEN_KEY"]["secretKeyRef"]
    assert "PLAZA_TOKEN_KEY" not in env(objects, "node")


def test_an_identity_provider_needs_no_shared_key() -> None:
    tokens = {"jwks": "https://id.example.com/keys", "issuer": "game", "audience": "plaza", "requireAge": True}
    gateway = env(render("auth={token}", values={"tokens": tokens}), "gateway")
    names = ("PLAZA_TOKEN_JWKS", "PLAZA_TOKEN_ISSUER", "PLAZA_TOKEN_AUDIENCE", "PLAZA_REQUIRE_AGE")
    assert [gateway[name] for name in names] == ["https://id.example.com/keys", "game", "plaza", "true"]
    assert gateway["PLAZA_TOKEN_KEY"]["secretKeyRef"]["optional"]


def test_only_gateways_reach_the_link_and_only_servers_reach_redis() -> None:
    objects = render(values={"networkPolicy": {"adminFrom": []}, "moderation": {"enabled": True}})
    labels = {role: pod(objects, role)["metadata"]["labels"] for role in (*ROLES, "redis", "records")}
    labels["test"] = objects["Pod/plaza-test"]["metadata"]["labels"]
    labels["other release"] = labels["gateway"] | {"app.kubernetes.io/instance": "other"}

    allowed: Json = {}
    for policy in (each["spec"] for each in objects.values() if each["kind"] == "NetworkPolicy"):
        [to] = (name for name in labels if selects(policy["podSelector"], labels[name]))
        for rule in policy["ingress"]:
            peers = [peer["podSelector"] for peer in rule.get("from", [])]
            names = [name for name in labels if any(selects(peer, labels[name]) for peer in peers)]
            allowed |= {(to, port["port"]): names if peers else "anyone" for port in rule["ports"]}
    assert allowed == {
        ("gateway", 8080): "anyone",
        ("node", 7070): ["gateway"],
        ("redis", 6379): ["gateway", "node"],
        ("records", 6379): ["gateway"],
    }


def test_the_ingress_has_tls_websockets_and_no_access_log() -> None:
    timeout = "nginx.ingress.kubernetes.io/proxy-read-timeout"
    values = {"ingress": {"enabled": True, "host": "plaza.example.com", "annotations": {timeout: "600"}}}
    ingress = render(values=values)["Ingress/plaza"]
    assert ingress["spec"]["tls"] == [{"hosts": ["plaza.example.com"], "secretName": "plaza-tls"}]
    assert ingress["metadata"]["annotations"]["nginx.ingress.kubernetes.io/enable-access-log"] == "false"
    assert ingress["metadata"]["annotations"][timeout] == "600"
    service = ingress["spec"]["rules"][0]["http"]["paths"][0]["backend"]["service"]["name"]
    assert ingress["metadata"]["annotations"]["nginx.org/websocket-services"] == service


def test_the_alerts_watch_the_pods_that_the_monitor_scrapes() -> None:
    objects = render(*MONITORING)
    monitor = objects["PodMonitor/plaza-metrics"]["spec"]
    scraped = [
        role for role in (*ROLES, "redis") if selects(monitor["selector"], pod(objects, role)["metadata"]["labels"])
    ]
    assert scraped == list(ROLES)
    [job] = (each["replacement"] for each in monitor["podMetricsEndpoints"][0]["relabelings"] if "replacement" in each)
    rules = objects["PrometheusRule/plaza-alerts"]
    assert rules["metadata"]["labels"]["release"] == "prometheus"
    for rule in rules["spec"]["groups"][0]["rules"]:
        assert rule["expr"].count("{") == rule["expr"].count(f'{{job="{job}"') > 0
    dashboard = objects["ConfigMap/plaza-dashboard"]["data"]["plaza.json"]
    assert json.loads(dashboard) == json.loads((CHART / "files/dashboard.json").read_text())


def test_the_longest_release_name_gives_names_that_fit() -> None:
    assert max(len(each["metadata"]["name"]) for each in render(*EVERYTHING, *MONITORING, name="x" * 53).values()) <= 63
